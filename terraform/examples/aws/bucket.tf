locals {
  storage_prefix = "pintail"

  # The service deletes what has expired. These catch what it missed, so keep them well above PINTAIL_KEEP_RESULTS.
  # Artifacts have no rule, since they are kept from their last use and not from their creation.
  expiry_days = { spool = 7, results = 30 }
}

# New buckets are private and encrypted.
resource "aws_s3_bucket" "this" {
  bucket_prefix = "${var.name}-"
}

resource "aws_s3_bucket_lifecycle_configuration" "this" {
  bucket = aws_s3_bucket.this.id

  rule {
    id     = "abandoned-uploads"
    status = "Enabled"

    filter {}

    abort_incomplete_multipart_upload {
      days_after_initiation = 2
    }
  }

  dynamic "rule" {
    for_each = local.expiry_days

    content {
      id     = "forgotten-${rule.key}"
      status = "Enabled"

      filter {
        prefix = "${local.storage_prefix}/${rule.key}/"
      }

      expiration {
        days = rule.value
      }
    }
  }
}
