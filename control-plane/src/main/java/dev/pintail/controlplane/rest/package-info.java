/** The REST API: its routes, its errors and its OpenAPI document. */
@NullMarked
package dev.pintail.controlplane.rest;

import org.jspecify.annotations.NullMarked;
