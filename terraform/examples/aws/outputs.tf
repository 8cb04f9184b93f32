output "registry" {
  description = "Where bin/images must push the images."
  value       = local.registry
}

output "bucket" {
  description = "A bucket that jobs may read and write."
  value       = aws_s3_bucket.this.bucket
}

output "token" {
  description = "The value for PINTAIL_TOKEN."
  value       = module.pintail.token
  sensitive   = true
}
