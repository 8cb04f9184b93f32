# The module's own logic, with no cluster. The cluster suite applies and destroys it for real.

mock_provider "kubernetes" {}

variables {
  registry     = "example.com/team"
  tag          = "1"
  storage      = "s3://bucket/pintail"
  database_url = "jdbc:postgresql://db.example.com/pintail?password=database-password"
  cores        = 8
  memory       = "32g"
  s3           = { region = "eu-west-1", access_key_id = "key", secret_access_key = "storage-password" }
  environment  = { PINTAIL_KEEP_RESULTS = "2d" }

  executor_template = {
    spec = {
      nodeSelector = { pool = "batch" }
      containers = [
        { name = "sidecar", image = "sidecar" },
        { name = "executor", env = [{ name = "A", value = "1" }], envFrom = [{ configMapRef = { name = "more" } }] },
      ]
    }
  }

  pull_secret         = "{}"
  ingress             = { host = "data.example.com", annotations = { "example.com/issuer" = "ours" } }
  ingress_certificate = { chain = "chain", key = "key" }
  observability       = { images = { grafana = "example.com/grafana:1" } }
}

run "install" {
  assert {
    condition     = can(regex("^[0-9a-f-]{36}$", output.token))
    error_message = "No token was generated."
  }

  assert {
    condition = (
      keys(kubernetes_secret_v1.tenant["default"].data) == tolist(["AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"]) &&
      keys(kubernetes_secret_v1.shared.data) == tolist(["AWS_REGION"])
    )
    error_message = "The only tenant must get the storage's keys, and nothing else of the control plane's."
  }

  assert {
    condition = yamldecode(kubernetes_config_map_v1.files.data["executor-pod.yaml"]).spec == {
      nodeSelector = { pool = "batch" }
      containers = [
        {
          name            = "executor"
          imagePullPolicy = "IfNotPresent"
          envFrom         = [{ secretRef = { name = "pintail-shared" } }, { configMapRef = { name = "more" } }]
          env             = [{ name = "A", value = "1" }]
        },
        { name = "sidecar", image = "sidecar" },
      ]
    }
    error_message = "The template was not laid over the default one."
  }

  assert {
    condition     = length(kubernetes_secret_v1.control_plane.data.PINTAIL_SECRETS_KEY) >= 32
    error_message = "No key was generated for users' secrets."
  }

  assert {
    condition = !can(regex("-password|${output.token}|${output.secrets_key}", jsonencode([
      kubernetes_manifest.deployment.manifest,
      kubernetes_config_map_v1.settings.data,
      kubernetes_config_map_v1.files.data,
    ])))
    error_message = "A secret is outside a Secret."
  }

  assert {
    condition = alltrue([
      for account in kubernetes_service_account_v1.this : one(account.image_pull_secret).name == "pintail-pull"
    ])
    error_message = "An account lacks the pull secret."
  }

  assert {
    condition = alltrue([
      for ingress in [kubernetes_manifest.ingress["Ingress/pintail"].manifest] : (
        ingress.spec.rules[0].host == "data.example.com" &&
        ingress.spec.tls[0].hosts[0] == "data.example.com" &&
        ingress.spec.tls[0].secretName == kubernetes_secret_v1.tls[0].metadata[0].name &&
        ingress.metadata.annotations["example.com/issuer"] == "ours" &&
        ingress.metadata.annotations["nginx.ingress.kubernetes.io/proxy-buffering"] == "off"
      )
    ])
    error_message = "The ingress lacks its host, its certificate or an annotation."
  }

  assert {
    condition     = kubernetes_config_map_v1.settings.data.OTEL_EXPORTER_OTLP_ENDPOINT == "http://pintail-collector:4318"
    error_message = "Traces would not go to the collector."
  }

  assert {
    condition     = toset(keys(kubernetes_config_map_v1.observability["pintail-dashboards"].data)) == fileset("../../k8s/observability/dashboards", "*.json")
    error_message = "A dashboard is missing from k8s/observability/kustomization.yaml."
  }

  assert {
    condition     = can(regex("^[0-9a-f-]{36}$", output.grafana_password)) && output.grafana_password != output.token
    error_message = "Grafana has no password of its own."
  }

  assert {
    condition = alltrue([
      for volume in kubernetes_manifest.observability["pintail-prometheus"].manifest.spec.template.spec.volumes :
      kubernetes_secret_v1.control_plane.data[one(volume.secret.items).key] != output.token if volume.name == "token"
    ])
    error_message = "Prometheus holds the token that runs jobs."
  }
}

run "a_secret_changes" {
  variables {
    before       = run.install
    database_url = "jdbc:postgresql://db.example.com/pintail?password=new"
  }

  assert {
    condition     = output.revision != var.before.revision
    error_message = "The control plane would keep the old secret."
  }

  assert {
    condition     = output.token == var.before.token && output.secrets_key == var.before.secrets_key
    error_message = "The generated token or key did not last."
  }
}

run "tenants_are_declared" {
  variables {
    service_account_annotations = { role = "everything" }
    oidc                        = { issuer = "https://id.example.com", audience = "pintail" }
    tenants = {
      sales    = { memory = "8g", weight = 2, read_write = ["s3://bucket/sales"] }
      research = { service_account_annotations = { role = "research" } }
    }
    tenant_keys = { sales = { access_key_id = "sales", secret_access_key = "sales-password" } }
  }

  assert {
    condition = alltrue([
      for sales in [jsondecode(kubernetes_config_map_v1.files.data["tenants.json"]).sales] :
      sales.memory == "8g" && sales.weight == 2 && sales.readWrite == ["s3://bucket/sales"]
    ])
    error_message = "A tenant's declaration was lost."
  }

  assert {
    condition = jsonencode({
      for name in ["default", "research", "sales"] : name => concat(
        values(kubernetes_secret_v1.tenant[name].data),
        values(kubernetes_service_account_v1.this["pintail-tenant-${name}"].metadata[0].annotations),
      )
    }) == jsonencode({ default = [], research = ["research"], sales = ["sales", "sales-password"] })
    error_message = "A tenant has an identity that is not its own."
  }

  assert {
    condition = alltrue(flatten([
      for name in ["default", "research", "sales"] : [
        for policy in [kubernetes_manifest.plain["NetworkPolicy/pintail-tenant-${name}"].manifest.spec] : [
          policy.podSelector.matchLabels["pintail.dev/tenant"] == name,
          one(one(policy.ingress).from).podSelector.matchLabels["pintail.dev/tenant"] == name,
        ]
      ]
    ]))
    error_message = "A tenant's executors are open to others."
  }

  assert {
    condition     = kubernetes_config_map_v1.settings.data.PINTAIL_OIDC_ISSUER == "https://id.example.com"
    error_message = "The OIDC provider was not set."
  }
}

run "a_quota_changes" {
  variables {
    before                      = run.tenants_are_declared
    service_account_annotations = { role = "everything" }
    oidc                        = { issuer = "https://id.example.com", audience = "pintail" }
    tenants = {
      sales    = { memory = "16g", weight = 2, read_write = ["s3://bucket/sales"] }
      research = { service_account_annotations = { role = "research" } }
    }
    tenant_keys = { sales = { access_key_id = "sales", secret_access_key = "sales-password" } }
  }

  assert {
    condition     = kubernetes_manifest.deployment.manifest.spec.template.metadata.annotations["pintail.dev/revision"] != var.before.revision
    error_message = "The replicas would keep the old quota."
  }
}

run "the_control_planes_identity_is_not_handed_out" {
  command = plan

  variables {
    service_account_annotations = { role = "everything" }
    tenants                     = { sales = {}, default = { service_account_annotations = { role = "everything" } } }
    shared_environment          = { AWS_SECRET_ACCESS_KEY = "storage-password" }
  }

  expect_failures = [var.tenants, var.shared_environment]
}

run "nor_are_its_keys" {
  command = plan

  variables {
    tenants     = { sales = {} }
    tenant_keys = { sales = { access_key_id = "key", secret_access_key = "storage-password" } }
  }

  expect_failures = [var.tenant_keys]
}

run "mistakes" {
  command = plan

  variables {
    registry     = "https://example.com"
    storage      = "/data"
    database_url = "postgres://db.example.com/pintail"
    token        = "read from a file\n"
    cores        = 1.5
    memory       = "32Gi"
    s3           = { access_key_id = "key" }
  }

  expect_failures = [var.registry, var.storage, var.database_url, var.token, var.cores, var.memory, var.s3]
}
