# Reads k8s/, and installs the objects that need no change but a namespace. The other files adjust the rest.

locals {
  k8s       = "${path.module}/../../k8s"
  namespace = var.create_namespace ? kubernetes_namespace_v1.this[0].metadata[0].name : var.namespace

  kustomizations = {
    for folder in ["base", "ingress", "observability"] : folder => yamldecode(file("${local.k8s}/${folder}/kustomization.yaml"))
  }
  folders = compact(["base", var.ingress == null ? "" : "ingress", var.observability == null ? "" : "observability"])
  files = flatten([
    for folder in local.folders : formatlist("%s/%s/%s", local.k8s, folder, local.kustomizations[folder].resources)
  ])
  texts = concat(
    [for path in local.files : file(path)],
    [
      for name in keys(var.tenants) : replace(file("${local.k8s}/base/tenant.yaml"), "default", name)
      if name != "default"
    ],
  )
  documents = flatten([for text in local.texts : [for document in split("\n---", text) : yamldecode(document)]])

  # Every object, by "Kind/name".
  manifests = {
    for document in local.documents : "${document.kind}/${document.metadata.name}" =>
    merge(document, { metadata = merge(document.metadata, { namespace = local.namespace }) })
  }
}

resource "kubernetes_namespace_v1" "this" {
  count = var.create_namespace ? 1 : 0

  metadata {
    name   = var.namespace
    labels = yamldecode(file("${local.k8s}/example/namespace.yaml")).metadata.labels
  }
}

resource "kubernetes_manifest" "plain" {
  for_each = {
    for key, manifest in local.manifests : key => manifest
    if !contains(["Deployment", "Ingress", "ServiceAccount"], manifest.kind)
  }

  manifest = each.value
}
