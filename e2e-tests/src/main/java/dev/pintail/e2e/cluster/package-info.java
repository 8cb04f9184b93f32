/** Installs Pintail on a Kubernetes cluster with its Terraform module, and watches its pods. */
@NullMarked
package dev.pintail.e2e.cluster;

import org.jspecify.annotations.NullMarked;
