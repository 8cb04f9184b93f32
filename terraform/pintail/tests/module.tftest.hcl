# The module's own logic, with no cluster. The cluster suite applies and destroys it for real.

mock_provider "kubernetes" {}

variables {
  registry     = "example.com/team"
  tag          = "1"
  storage      = "s3://bucket/pintail"
  database_url = "jdbc:postgresql://db.example.com/pintail?password=database-password"
  cores        = 8
  memory       = "32g"
  s3           = { access_key_id = "key", secret_access_key = "storage-password" }
  environment  = { PINTAIL_KEEP_RESULTS = "2d" }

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
    condition     = keys(kubernetes_secret_v1.executor.data) == tolist(["AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"])
    error_message = "Executors must get the storage's keys, and nothing of the control plane's."
  }

  assert {
    condition = !can(regex("-password|${output.token}", jsonencode([
      kubernetes_manifest.deployment.manifest,
      kubernetes_config_map_v1.settings.data,
      kubernetes_config_map_v1.executor_template.data,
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
    condition     = output.token == var.before.token
    error_message = "The generated token did not last."
  }
}

run "the_template_changes" {
  variables {
    before       = run.a_secret_changes
    database_url = "jdbc:postgresql://db.example.com/pintail?password=new"
    executor_template = {
      spec = {
        nodeSelector = { pool = "batch" }
        containers   = [{ name = "sidecar", image = "sidecar" }, { name = "executor", env = [{ name = "A", value = "1" }] }]
      }
    }
  }

  assert {
    condition = yamldecode(kubernetes_config_map_v1.executor_template.data["executor-pod.yaml"]).spec == {
      serviceAccountName = "pintail-executor"
      nodeSelector       = { pool = "batch" }
      containers = [
        {
          name            = "executor"
          imagePullPolicy = "IfNotPresent"
          envFrom         = [{ secretRef = { name = "pintail-executor" } }]
          env             = [{ name = "A", value = "1" }]
        },
        { name = "sidecar", image = "sidecar" },
      ]
    }
    error_message = "The template was not laid over the default one."
  }

  assert {
    condition     = output.revision != var.before.revision
    error_message = "The control plane would keep the old template."
  }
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
