locals {
  given_deployment = local.manifests["Deployment/pintail"]
  given_pod        = local.given_deployment.spec.template
  given_container  = local.given_pod.spec.containers[0]

  cpu    = coalesce(var.control_plane.cpu, local.given_container.resources.requests.cpu)
  memory = coalesce(var.control_plane.memory, local.given_container.resources.requests.memory)
  container = merge(local.given_container, {
    image           = "${var.registry}/pintail-control-plane:${var.tag}"
    imagePullPolicy = var.pull_policy
    resources = {
      requests = { cpu = local.cpu, memory = local.memory }
      limits   = { memory = local.memory }
    }
  })

  # The provider would plan a change to an empty field every time, and takes a toleration as an object but not as a map.
  tolerations = jsondecode(jsonencode(var.control_plane.tolerations))
  placement = {
    for field, value in { nodeSelector = var.control_plane.node_selector, tolerations = local.tolerations } :
    field => value if length(value) > 0
  }

  deployment = merge(local.given_deployment, {
    # Makes a deletion wait until the pods have gone, while the control plane still has its rights.
    metadata = merge(local.given_deployment.metadata, { finalizers = ["foregroundDeletion"] })
    spec = merge(local.given_deployment.spec, {
      template = merge(local.given_pod, {
        spec = merge(local.given_pod.spec, local.placement, { containers = [local.container] })
      })
    })
  })
}

# All that the control plane reads only as it starts.
resource "terraform_data" "revision" {
  triggers_replace = sensitive(sha256(jsonencode([
    local.deployment,
    local.settings,
    local.control_plane_environment,
    local.shared_environment,
    local.executor_template,
    var.service_account_annotations,
    var.pull_secret,
  ])))
}

resource "kubernetes_manifest" "deployment" {
  manifest = local.deployment

  # The cluster rewrites these: it adds annotations, and turns a quantity such as 1000m into 1.
  computed_fields = ["metadata.annotations", "metadata.labels", "spec.template.spec.containers[0].resources"]

  wait {
    rollout = true
  }

  timeouts {
    create = var.rollout_timeout
  }

  # This is what the strategy Recreate does. The provider cannot wait for an update in place: it takes the Deployment's new
  # revision number for an error.
  lifecycle {
    replace_triggered_by = [terraform_data.revision]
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
