# A role for the control plane and one for each tenant, which reaches only that tenant's prefixes and its part of the storage.

locals {
  # Each has a folder in the new bucket, besides the prefixes that it is given.
  tenants = {
    for name in toset(concat(["default"], keys(var.tenants))) : name => merge(try(var.tenants[name], {}), {
      read_only  = try(var.tenants[name].read_only, [])
      read_write = concat(["s3://${aws_s3_bucket.this.bucket}/data/${name}"], try(var.tenants[name].read_write, []))
    })
  }

  # What each service account may read, and what it may also write.
  reach = merge(
    {
      for name, tenant in local.tenants : "pintail-tenant-${name}" => {
        read  = concat(tenant.read_only, tenant.read_write, ["${local.storage}/tenants/${name}"])
        write = concat(tenant.read_write, formatlist("${local.storage}/tenants/${name}/%s", ["results", "spool", "warehouse"]))
      }
    },
    {
      # It lists every tenant's inputs, and commits their outputs.
      pintail-control-plane = {
        read  = flatten([local.storage, [for tenant in local.tenants : [tenant.read_only, tenant.read_write]]])
        write = flatten([local.storage, [for tenant in local.tenants : tenant.read_write]])
      }
    },
  )

  # As BUCKET/PREFIX/, whose last slash keeps "sales" from matching "sales-archive".
  folders = {
    for account, reach in local.reach : account => {
      for use, urls in reach : use => [for url in urls : "${trimsuffix(trimprefix(url, "s3://"), "/")}/"]
    }
  }
}

resource "aws_iam_role" "pods" {
  for_each = local.reach

  name_prefix = "${var.name}-pods-"
  description = "The pods of ${each.key}"
  assume_role_policy = jsonencode({
    Version = "2012-10-17"
    Statement = [{
      Effect    = "Allow"
      Principal = { Service = "pods.eks.amazonaws.com" }
      Action    = ["sts:AssumeRole", "sts:TagSession"]
    }]
  })
}

data "aws_iam_policy_document" "storage" {
  for_each = local.folders

  statement {
    actions   = ["s3:GetObject"]
    resources = formatlist("arn:aws:s3:::%s*", each.value.read)
  }

  statement {
    actions   = ["s3:PutObject", "s3:DeleteObject", "s3:AbortMultipartUpload"]
    resources = formatlist("arn:aws:s3:::%s*", each.value.write)
  }

  dynamic "statement" {
    for_each = { for folder in each.value.read : split("/", folder)[0] => regex("^[^/]+/(.*)$", folder)[0]... }
    content {
      actions   = ["s3:ListBucket"]
      resources = ["arn:aws:s3:::${statement.key}"]

      condition {
        test     = "StringLike"
        variable = "s3:prefix"
        values   = formatlist("%s*", statement.value)
      }
    }
  }

  # To find the uploads that a dead task left. S3 cannot limit this to a prefix, so no tenant has it.
  dynamic "statement" {
    for_each = each.key == "pintail-control-plane" ? [each.value.write] : []
    content {
      actions   = ["s3:ListBucketMultipartUploads"]
      resources = [for folder in statement.value : "arn:aws:s3:::${split("/", folder)[0]}"]
    }
  }
}

resource "aws_iam_role_policy" "storage" {
  for_each = local.reach

  role   = aws_iam_role.pods[each.key].name
  policy = data.aws_iam_policy_document.storage[each.key].json
}

resource "aws_eks_pod_identity_association" "pods" {
  for_each = local.reach

  cluster_name    = aws_eks_cluster.this.name
  namespace       = local.namespace
  service_account = each.key
  role_arn        = aws_iam_role.pods[each.key].arn
}
