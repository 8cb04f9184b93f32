locals {
  trusted_services = {
    cluster = "eks.amazonaws.com"
    node    = "ec2.amazonaws.com"
    pods    = "pods.eks.amazonaws.com"
  }

  # The role that each of AWS's own policies goes to.
  managed_policies = {
    AmazonEKSClusterPolicy             = "cluster"
    AmazonEKSWorkerNodePolicy          = "node"
    AmazonEKS_CNI_Policy               = "node"
    AmazonEC2ContainerRegistryPullOnly = "node"
  }

  readable_buckets = concat([aws_s3_bucket.this.arn], formatlist("arn:aws:s3:::%s", var.readable_buckets))
}

resource "aws_iam_role" "this" {
  for_each = local.trusted_services

  name_prefix = "${var.name}-${each.key}-"
  assume_role_policy = jsonencode({
    Version = "2012-10-17"
    Statement = [{
      Effect    = "Allow"
      Principal = { Service = each.value }
      Action    = ["sts:AssumeRole", "sts:TagSession"]
    }]
  })
}

resource "aws_iam_role_policy_attachment" "managed" {
  for_each = local.managed_policies

  role       = aws_iam_role.this[each.value].name
  policy_arn = "arn:aws:iam::aws:policy/${each.key}"
}

# The control plane lists inputs and commits outputs, so it needs the same data as the executors.
resource "aws_iam_role_policy" "storage" {
  role = aws_iam_role.this["pods"].name
  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [
      {
        Effect   = "Allow"
        Action   = ["s3:ListBucket"]
        Resource = local.readable_buckets
      },
      {
        Effect   = "Allow"
        Action   = ["s3:GetObject"]
        Resource = formatlist("%s/*", local.readable_buckets)
      },
      {
        Effect   = "Allow"
        Action   = ["s3:PutObject", "s3:DeleteObject", "s3:AbortMultipartUpload"]
        Resource = ["${aws_s3_bucket.this.arn}/*"]
      },
    ]
  })
}

resource "aws_eks_pod_identity_association" "pods" {
  for_each = toset(["pintail-control-plane", "pintail-executor"])

  cluster_name    = aws_eks_cluster.this.name
  namespace       = local.namespace
  service_account = each.key
  role_arn        = aws_iam_role.this["pods"].arn
}
