output "namespace" {
  description = "The namespace that Pintail runs in."
  value       = local.namespace
}

output "url" {
  description = "The value for PINTAIL_URL: the ingress if there is one, and otherwise the Service inside the cluster."
  value       = var.ingress == null ? "http://pintail.${local.namespace}.svc:7420" : "https://${var.ingress.host}"
}

output "token" {
  description = "The value for PINTAIL_TOKEN."
  value       = local.token
  sensitive   = true
}

output "secrets_key" {
  description = "The key to users' stored secrets. Keep it with the database's backups."
  value       = local.control_plane_environment.PINTAIL_SECRETS_KEY
  sensitive   = true
}

output "grafana_password" {
  description = "The password of Grafana's user admin, if there is a Grafana."
  value       = var.observability == null ? null : local.grafana_password
  sensitive   = true
}

output "revision" {
  description = "Changes whenever an apply restarts the control plane's replicas."
  value       = terraform_data.revision.id
}
