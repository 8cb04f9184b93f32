resource "kubernetes_manifest" "ingress" {
  for_each = { for key, manifest in local.manifests : key => manifest if manifest.kind == "Ingress" }

  manifest = merge(each.value, {
    metadata = merge(each.value.metadata, { annotations = merge(each.value.metadata.annotations, var.ingress.annotations) })
    spec = merge({ for class in compact([var.ingress.class_name]) : "ingressClassName" => class }, {
      tls   = [{ hosts = [var.ingress.host], secretName = var.ingress.tls_secret }]
      rules = [merge(each.value.spec.rules[0], { host = var.ingress.host })]
    })
  })
}

resource "kubernetes_secret_v1" "tls" {
  count = var.ingress_certificate == null ? 0 : 1

  metadata {
    name      = var.ingress.tls_secret
    namespace = local.namespace
  }

  type = "kubernetes.io/tls"
  data = {
    "tls.crt" = var.ingress_certificate.chain
    "tls.key" = var.ingress_certificate.key
  }
}
