# Installs the manifests of ../../k8s, so the module needs the whole repository. Name it by a relative path, or with
# "//" before its folder, as in: source = "/path/to/checkout//terraform/pintail"

terraform {
  required_version = ">= 1.9"

  required_providers {
    kubernetes = {
      source  = "hashicorp/kubernetes"
      version = "~> 3.1"
    }
  }
}
