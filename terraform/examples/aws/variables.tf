variable "region" {
  description = "The AWS region."
  type        = string
}

variable "name" {
  description = "The name of the cluster, and the start of the other resources' names."
  type        = string
  default     = "pintail"
}

variable "tag" {
  description = "The tag of the images that bin/images pushed."
  type        = string
}

variable "administrator_cidrs" {
  description = "The addresses that may reach the Kubernetes API from outside, this machine's among them."
  type        = list(string)
}

variable "database_password" {
  description = "The password to give the database's user."
  type        = string
  sensitive   = true

  validation {
    condition     = can(regex("^[!#-.0-?A-~]{16,128}$", var.database_password))
    error_message = "The password must be 16 to 128 visible ASCII characters, with no slash, double quote or at sign."
  }
}

variable "tenants" {
  description = "Each tenant's quotas, weight and s3:// prefixes. Every tenant, and default, also gets data/NAME in the new bucket."
  type = map(object({
    memory     = optional(string)
    jobs       = optional(number)
    weight     = optional(number)
    read_only  = optional(list(string), [])
    read_write = optional(list(string), [])
  }))
  default = {}
}

variable "oidc" {
  description = "The module's variable of that name."
  type        = any
  default     = null
}

variable "nodes" {
  description = "The cluster's machines. For arm64 images, take a Graviton type and AL2023_ARM_64_STANDARD."
  type = object({
    count         = optional(number, 2)
    instance_type = optional(string, "m7i.4xlarge")
    ami_type      = optional(string, "AL2023_x86_64_STANDARD")
    disk_gib      = optional(number, 500)
  })
  default = {}
}

variable "cores" {
  description = "The most cores that all executors may have together."
  type        = number
  default     = 24
}

variable "memory" {
  description = "The most memory that all executors may have together."
  type        = string
  default     = "96g"
}

variable "executor_classes" {
  description = "The sizes of executors. The largest must fit on a node, beside the node's own pods."
  type        = list(string)
  default     = ["1:1g", "2:4g", "4:16g", "8:48g"]
}
