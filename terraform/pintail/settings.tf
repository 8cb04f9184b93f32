# What an overlay's generators make for kustomize.

locals {
  token = coalesce(var.token, kubernetes_secret_v1.generated.data.token)

  oidc_settings = {
    for name, value in var.oidc == null ? {} : var.oidc : "PINTAIL_OIDC_${upper(name)}" => value if value != null
  }
  settings = merge(local.observability_settings, local.oidc_settings, {
    PINTAIL_EXECUTOR_IMAGE   = "${var.registry}/pintail-executor:${var.tag}"
    PINTAIL_STORAGE          = var.storage
    PINTAIL_CORES            = var.cores
    PINTAIL_MEMORY           = var.memory
    PINTAIL_EXECUTOR_CLASSES = join(",", var.executor_classes)
    PINTAIL_WARM_EXECUTORS   = var.warm_executors
  })

  s3_place = { AWS_REGION = var.s3.region, AWS_ENDPOINT_URL_S3 = var.s3.endpoint }
  s3_keys  = { AWS_ACCESS_KEY_ID = var.s3.access_key_id, AWS_SECRET_ACCESS_KEY = var.s3.secret_access_key }

  shared_environment = merge({ for name, value in local.s3_place : name => value if value != null }, var.shared_environment)
  control_plane_keys = { for name, value in local.s3_keys : name => value if value != null }
  control_plane_environment = merge(
    local.shared_environment,
    local.control_plane_keys,
    local.observability_secrets,
    var.environment,
    {
      PINTAIL_TOKEN        = local.token
      PINTAIL_DATABASE_URL = var.database_url
      PINTAIL_SECRETS_KEY  = coalesce(var.secrets_key, kubernetes_secret_v1.secrets_key.data.key)
    },
  )

  base_template    = yamldecode(file("${local.k8s}/base/executor-pod.yaml"))
  given_containers = try(var.executor_template.spec.containers, [])
  base_executor    = local.base_template.spec.containers[0]
  given_executor   = merge([for container in local.given_containers : container if container.name == "executor"]...)
  executor_container = merge(local.base_executor, { imagePullPolicy = var.pull_policy }, local.given_executor, {
    envFrom = flatten([local.base_executor.envFrom, try(local.given_executor.envFrom, [])])
  })
  executor_template = yamlencode(merge(local.base_template, {
    metadata = merge(local.base_template.metadata, try(var.executor_template.metadata, {}))
    spec = merge(local.base_template.spec, try(var.executor_template.spec, {}), {
      containers = concat(
        [local.executor_container],
        [for container in local.given_containers : container if container.name != "executor"],
      )
    })
  }))
}

# uuid() draws 128 bits from the system's secure source. The first draws are kept until this resource is replaced.
resource "kubernetes_secret_v1" "generated" {
  metadata {
    name      = "pintail-generated"
    namespace = local.namespace
  }

  data = {
    token            = uuid()
    metrics_token    = uuid()
    grafana_password = uuid()
  }

  lifecycle {
    ignore_changes = [data]
  }
}

# Apart from those, which may be replaced at will: users' stored secrets cannot be read without this one.
resource "kubernetes_secret_v1" "secrets_key" {
  metadata {
    name      = "pintail-secrets-key"
    namespace = local.namespace
  }

  data = { key = "${uuid()}${uuid()}" }

  lifecycle {
    ignore_changes = [data]
  }
}

resource "kubernetes_config_map_v1" "settings" {
  metadata {
    name      = "pintail-settings"
    namespace = local.namespace
  }

  data = local.settings
}

resource "kubernetes_config_map_v1" "files" {
  metadata {
    name      = "pintail-files"
    namespace = local.namespace
  }

  data = { "executor-pod.yaml" = local.executor_template, "tenants.json" = local.declarations }
}

resource "kubernetes_secret_v1" "control_plane" {
  metadata {
    name      = "pintail-control-plane"
    namespace = local.namespace
  }

  data = local.control_plane_environment
}

resource "kubernetes_secret_v1" "shared" {
  metadata {
    name      = "pintail-shared"
    namespace = local.namespace
  }

  data = local.shared_environment
}
