locals {
  storage_prefix = "pintail"
  storage        = "s3://${aws_s3_bucket.this.bucket}/${local.storage_prefix}"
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

  # The service deletes what has expired, and this catches what it missed. Results and artifacts have no such rule: a
  # session's checkpoints and a program's code stay in use whatever their age.
  dynamic "rule" {
    for_each = local.tenants
    content {
      id     = "forgotten-spool-${rule.key}"
      status = "Enabled"

      filter {
        prefix = "${local.storage_prefix}/tenants/${rule.key}/spool/"
      }

      expiration {
        days = 7
      }
    }
  }
}
