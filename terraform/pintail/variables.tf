# Where

variable "namespace" {
  description = "The namespace. Give Pintail one to itself: its control plane may start and delete any pod there."
  type        = string
  default     = "pintail"
}

variable "create_namespace" {
  description = "Whether to create the namespace, which then enforces the restricted Pod Security level."
  type        = bool
  default     = true
}

# Images

variable "registry" {
  description = "Where bin/images pushed pintail-control-plane and pintail-executor, such as example.com/team."
  type        = string

  validation {
    condition     = can(regex("^[^/\\s]+(/[^/\\s]+)*$", var.registry))
    error_message = "The registry must be a host and an optional path, with no scheme and no final slash."
  }
}

variable "tag" {
  description = "The tag of both images."
  type        = string
}

variable "pull_policy" {
  description = "When nodes pull the images."
  type        = string
  default     = "IfNotPresent"

  validation {
    condition     = contains(["Always", "IfNotPresent", "Never"], var.pull_policy)
    error_message = "The pull policy must be Always, IfNotPresent or Never."
  }
}

variable "pull_secret" {
  description = "For a private registry: the text of a Docker config.json that holds its credentials."
  type        = string
  default     = null
  sensitive   = true
}

# State

variable "token" {
  description = "The token that requests must bear. Without one, a random token is generated."
  type        = string
  default     = null
  sensitive   = true

  validation {
    condition     = var.token == null || can(regex("^[!-~]+$", var.token))
    error_message = "The token must be visible ASCII characters, with no space or line end."
  }
}

variable "database_url" {
  description = "The JDBC URL of a PostgreSQL database, with its user and password."
  type        = string
  sensitive   = true

  validation {
    condition     = startswith(var.database_url, "jdbc:postgresql:")
    error_message = "The database's URL must look like jdbc:postgresql://HOST:5432/NAME?user=USER&password=PASSWORD."
  }
}

variable "storage" {
  description = "Where results, uploaded code and drained shuffles are kept, as s3://BUCKET/PREFIX."
  type        = string

  validation {
    condition     = can(regex("^s3://[^/]+", var.storage))
    error_message = "The storage must look like s3://BUCKET/PREFIX."
  }
}

variable "s3" {
  description = "How every pod reaches S3. Leave the keys out when the service accounts carry a role."
  type = object({
    region            = optional(string)
    endpoint          = optional(string)
    access_key_id     = optional(string)
    secret_access_key = optional(string)
  })
  default   = {}
  sensitive = true

  validation {
    condition     = (var.s3.access_key_id == null) == (var.s3.secret_access_key == null)
    error_message = "Give both access_key_id and secret_access_key, or neither."
  }
}

variable "service_account_annotations" {
  description = "Annotations of the two service accounts, such as the cloud role that each takes."
  type = object({
    control_plane = optional(map(string), {})
    executor      = optional(map(string), {})
  })
  default = {}
}

# Executors

variable "cores" {
  description = "The most cores that all executors may have together."
  type        = number

  validation {
    condition     = can(regex("^[1-9][0-9]*$", var.cores))
    error_message = "The cores must be a whole number, at least 1."
  }
}

variable "memory" {
  description = "The most memory that all executors may have together, such as 64g."
  type        = string

  validation {
    condition     = can(regex("^[1-9][0-9]*[mgt]$", var.memory))
    error_message = "The memory must be written like 768m, 64g or 1t."
  }
}

variable "executor_classes" {
  description = "The sizes of executors, each as CORES:MEMORY, such as [\"1:1g\", \"2:4g\"]. Without any, the service's defaults."
  type        = list(string)
  default     = []
}

variable "warm_executors" {
  description = "How many executors stay when there is no work."
  type        = number
  default     = 0
}

variable "executor_template" {
  description = <<-TEXT
    Part of a Pod, such as { spec = { nodeSelector = { pool = "batch" } } }. Each field of its metadata, of its spec and of
    its container named "executor" takes the place of that field in k8s/base/executor-pod.yaml.
  TEXT
  type        = any
  default     = {}
}

# The control plane

variable "control_plane" {
  description = "The control plane's size and place. What is left out stays as in k8s/base/deployment.yaml."
  type = object({
    cpu           = optional(string)
    memory        = optional(string)
    node_selector = optional(map(string), {})
    tolerations   = optional(list(map(string)), [])
  })
  default = {}
}

variable "environment" {
  description = "More variables for the control plane, such as PINTAIL_KEEP_RESULTS. They are kept in a Secret."
  type        = map(string)
  default     = {}
  sensitive   = true
}

variable "shared_environment" {
  description = "More variables for every pod, such as HTTPS_PROXY. They are kept in a Secret, and users' code can read them."
  type        = map(string)
  default     = {}
  sensitive   = true
}

variable "rollout_timeout" {
  description = "How long to wait for the control plane to become ready."
  type        = string
  default     = "10m"
}

# Ingress

variable "ingress" {
  description = "Publishes the API and the console at this host, over TLS with the certificate in the Secret tls_secret."
  type = object({
    host        = string
    class_name  = optional(string)
    tls_secret  = optional(string, "pintail-tls")
    annotations = optional(map(string), {})
  })
  default = null
}

variable "ingress_certificate" {
  description = "The host's certificate chain and key, in PEM. Leave it out if something else, such as cert-manager, makes the Secret."
  type = object({
    chain = string
    key   = string
  })
  default   = null
  sensitive = true

  validation {
    condition     = var.ingress_certificate == null || var.ingress != null
    error_message = "A certificate needs an ingress."
  }
}

# Observability

variable "observability" {
  description = "Adds the stack of k8s/observability. Its images can be replaced, by collector, tempo, prometheus and grafana."
  type = object({
    images = optional(map(string), {})
  })
  default = null
}

variable "grafana_password" {
  description = "The password of Grafana's user admin. Without one, a random password is generated."
  type        = string
  default     = null
  sensitive   = true
}
