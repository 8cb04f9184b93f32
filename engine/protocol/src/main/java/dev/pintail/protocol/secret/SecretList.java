package dev.pintail.protocol.secret;

import java.util.List;

/** A tenant's secrets, in the order of their names, without their values. */
public record SecretList(List<SecretStatus> secrets) {}
