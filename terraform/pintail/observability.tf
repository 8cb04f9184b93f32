locals {
  grafana_password = coalesce(var.grafana_password, kubernetes_secret_v1.generated.data.grafana_password)

  observability_secrets = var.observability == null ? {} : {
    PINTAIL_METRICS_TOKEN = kubernetes_secret_v1.generated.data.metrics_token
  }

  generators = [
    for generator in local.kustomizations.observability.configMapGenerator : generator if var.observability != null
  ]
  observability_settings = {
    for literal in flatten([for generator in local.generators : try(generator.literals, [])]) :
    split("=", literal)[0] => split("=", literal)[1]
  }
  observability_files = {
    for generator in local.generators :
    generator.name => { for path in generator.files : basename(path) => file("${local.k8s}/observability/${path}") }
    if can(generator.files)
  }

  observability_deployments = {
    for key, manifest in local.manifests : manifest.metadata.name => merge(manifest, {
      spec = merge(manifest.spec, {
        template = merge(manifest.spec.template, {
          spec = merge(manifest.spec.template.spec, {
            containers = [
              for container in manifest.spec.template.spec.containers : merge(container, {
                image           = lookup(var.observability.images, container.name, container.image)
                imagePullPolicy = var.pull_policy
              })
            ]
          })
        })
      })
    })
    if manifest.kind == "Deployment" && key != "Deployment/pintail"
  }
}

resource "kubernetes_config_map_v1" "observability" {
  for_each = local.observability_files

  metadata {
    name      = each.key
    namespace = local.namespace
  }

  data = each.value
}

resource "kubernetes_secret_v1" "grafana" {
  count = var.observability == null ? 0 : 1

  metadata {
    name      = "pintail-grafana"
    namespace = local.namespace
  }

  data = { GF_SECURITY_ADMIN_PASSWORD = local.grafana_password }
}

# What each reads only as it starts. Grafana finds changed dashboards by itself, and Prometheus a changed token.
resource "terraform_data" "observability_revision" {
  for_each = local.observability_deployments

  triggers_replace = sensitive(sha256(jsonencode([
    each.value,
    local.observability_files[each.key],
    each.key == "pintail-grafana" ? local.grafana_password : "",
  ])))
}

# Pintail works without these, so an apply does not wait for them.
resource "kubernetes_manifest" "observability" {
  for_each = local.observability_deployments

  manifest = each.value

  lifecycle {
    replace_triggered_by = [terraform_data.observability_revision[each.key]]
  }

  depends_on = [kubernetes_config_map_v1.observability, kubernetes_secret_v1.control_plane, kubernetes_secret_v1.grafana]
}
