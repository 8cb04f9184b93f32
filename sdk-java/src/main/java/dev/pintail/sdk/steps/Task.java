package dev.pintail.sdk.steps;

import dev.pintail.sdk.batch.Batch;
import dev.pintail.sdk.runtime.StepContext;
import java.util.Iterator;

/**
 * What one run of a step has to work with.
 *
 * @param site blamed for a value that cannot be read
 */
record Task(StepContext context, Iterator<Batch> input, Site site) {}
