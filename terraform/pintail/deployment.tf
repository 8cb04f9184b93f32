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
      replicas = coalesce(var.control_plane.replicas, local.given_deployment.spec.replicas)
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
    local.declarations,
    local.tenant_annotations,
    local.tenant_keys,
    var.service_account_annotations,
    var.pull_secret,
  ])))
}

locals {
  revision = { annotations = { "pintail.dev/revision" = terraform_data.revision.id } }
}

resource "kubernetes_manifest" "deployment" {
  # On the pods, a new revision starts a rolling update. On the Deployment, it makes the provider expect new annotations:
  # it would otherwise take the cluster's own count of revisions for an error.
  manifest = merge(local.deployment, {
    metadata = merge(local.deployment.metadata, local.revision)
    spec = merge(local.deployment.spec, {
      template = merge(local.deployment.spec.template, { metadata = merge(local.given_pod.metadata, local.revision) })
    })
  })

  # The cluster rewrites these: it adds annotations, and turns a quantity such as 1000m into 1.
  # The pods' annotations are here too, or the provider would plan the old revision while the new one is unknown.
  computed_fields = [
    "metadata.annotations",
    "metadata.labels",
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
    kubernetes_config_map_v1.files,
    kubernetes_config_map_v1.settings,
    kubernetes_manifest.plain,
    kubernetes_secret_v1.control_plane,
    kubernetes_secret_v1.shared,
    kubernetes_secret_v1.tenant,
    kubernetes_service_account_v1.this,
  ]
}
