# Pintail on a new EKS cluster, with a bucket, roles for its pods, and a database.
# This example has been validated, but never planned or applied. docs/deploy.md gives its two steps.

terraform {
  required_version = ">= 1.9"

  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 6.0"
    }
    kubernetes = {
      source  = "hashicorp/kubernetes"
      version = "~> 3.1"
    }
  }
}

provider "aws" {
  region = var.region
}

provider "kubernetes" {
  host                   = aws_eks_cluster.this.endpoint
  cluster_ca_certificate = base64decode(aws_eks_cluster.this.certificate_authority[0].data)

  exec {
    api_version = "client.authentication.k8s.io/v1beta1"
    command     = "aws"
    args        = ["eks", "get-token", "--region", var.region, "--cluster-name", aws_eks_cluster.this.name]
  }
}

locals {
  namespace = "pintail"
  registry  = trimsuffix(aws_ecr_repository.image["executor"].repository_url, "/pintail-executor")
}

resource "aws_ecr_repository" "image" {
  for_each = toset(["control-plane", "executor"])

  name         = "${var.name}/pintail-${each.key}"
  force_delete = true
}

module "pintail" {
  source = "../../pintail"

  namespace = local.namespace
  registry  = local.registry
  tag       = var.tag
  storage   = local.storage
  s3        = { region = var.region }
  cores     = var.cores
  memory    = var.memory

  executor_classes = var.executor_classes
  tenants          = local.tenants
  oidc             = var.oidc

  database_url = format(
    "jdbc:postgresql://%s/%s?sslmode=require&user=%s&password=%s",
    aws_db_instance.this.endpoint, aws_db_instance.this.db_name, aws_db_instance.this.username, urlencode(var.database_password),
  )

  depends_on = [
    aws_eks_addon.on_nodes,
    aws_eks_pod_identity_association.pods,
    aws_iam_role_policy.storage,
    aws_vpc_security_group_ingress_rule.database,
  ]
}
