package dev.pintail.protocol.stage;

import java.util.List;

/** One task's share of a stage: a portion, perhaps empty, of each of the fragment's inputs. */
public record Slice(List<Portion> portions) {}
