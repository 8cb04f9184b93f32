resource "kubernetes_service_account_v1" "this" {
  for_each = merge(
    { pintail-control-plane = var.service_account_annotations },
    { for name, annotations in local.tenant_annotations : "pintail-tenant-${name}" => annotations },
  )

  metadata {
    name        = each.key
    namespace   = local.namespace
    annotations = each.value
  }

  automount_service_account_token = each.key == "pintail-control-plane"

  # Kubernetes hands an account's pull secrets to its pods.
  dynamic "image_pull_secret" {
    for_each = range(length(kubernetes_secret_v1.pull))
    content {
      name = kubernetes_secret_v1.pull[0].metadata[0].name
    }
  }
}

resource "kubernetes_secret_v1" "pull" {
  count = var.pull_secret == null ? 0 : 1

  metadata {
    name      = "pintail-pull"
    namespace = local.namespace
  }

  type = "kubernetes.io/dockerconfigjson"
  data = { ".dockerconfigjson" = var.pull_secret }
}
