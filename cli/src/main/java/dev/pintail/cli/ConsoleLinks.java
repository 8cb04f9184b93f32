package dev.pintail.cli;

/** The ways into a service's console. */
record ConsoleLinks(Service service) {
    String plain() {
        return service.address().get().toString().replaceFirst("/?$", "/console/");
    }

    /** Its ticket is good once, and is in the part of the link that a browser keeps to itself. */
    String signingIn() {
        return plain() + "#/sign-in?ticket=" + service.client().signInTicket();
    }
}
