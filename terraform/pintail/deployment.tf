locals {
  deployment = local.manifests["Deployment/pintail"]
  pod        = local.deployment.spec.template
  container  = local.pod.spec.containers[0]

  cpu       = coalesce(var.control_plane.cpu, local.container.resources.requests.cpu)
  memory    = coalesce(var.control_plane.memory, local.container.resources.requests.memory)
  placement = { nodeSelector = var.control_plane.node_selector, tolerations = var.control_plane.tolerations }

  # A pod reads these only as it starts, so a change must make a new pod.
  configuration_hash = nonsensitive(sha256(jsonencode([
    local.salt,
    local.settings,
    local.control_plane_environment,
    local.shared_environment,
    local.executor_template,
    var.service_account_annotations,
    var.pull_secret,
  ])))
}

resource "kubernetes_manifest" "deployment" {
  manifest = merge(local.deployment, {
    # Makes a destroy wait until the pods have gone, while the control plane still has its rights.
    metadata = merge(local.deployment.metadata, { finalizers = ["foregroundDeletion"] })
    spec = merge(local.deployment.spec, {
      template = {
        metadata = merge(local.pod.metadata, { annotations = { "pintail.dev/configuration" = local.configuration_hash } })
        spec = merge(local.pod.spec, { for field, value in local.placement : field => value if value != null }, {
          containers = [merge(local.container, {
            image           = "${var.registry}/pintail-control-plane:${var.tag}"
            imagePullPolicy = var.pull_policy
            resources = {
              requests = { cpu = local.cpu, memory = local.memory }
              limits   = { memory = local.memory }
            }
          })]
        })
      }
    })
  })

  # The cluster rewrites these: it adds annotations, and turns a quantity such as 1000m into 1.
  computed_fields = [
    "metadata.annotations",
    "spec.template.metadata.annotations",
    "spec.template.spec.containers[0].resources",
  ]

  wait {
    rollout = true
  }

  timeouts {
    create = var.rollout_timeout
    update = var.rollout_timeout
  }

  depends_on = [
    kubernetes_config_map_v1.executor_template,
    kubernetes_config_map_v1.settings,
    kubernetes_manifest.plain,
    kubernetes_secret_v1.control_plane,
    kubernetes_secret_v1.executor,
    kubernetes_service_account_v1.this,
  ]
}
