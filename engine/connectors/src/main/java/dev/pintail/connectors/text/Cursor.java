package dev.pintail.connectors.text;

/** Follows text a character at a time, to know where in a record it has got to. */
final class Cursor {
    private final Quoting quoting;
    private Place place;

    /** How many of the last characters are the start of a separator, which only its last character confirms. */
    private int matched;

    enum Place {
        RECORD_START,
        FIELD_START,
        PLAIN,
        QUOTED,
        ESCAPED,
        CLOSED,
        COMMENT
    }

    Cursor(Quoting quoting, Place place) {
        this.quoting = quoting;
        this.place = place;
    }

    boolean isAtRecordStart() {
        return place == Place.RECORD_START;
    }

    boolean isInQuotes() {
        return place == Place.QUOTED || place == Place.ESCAPED;
    }

    /** Whether a record that ended here would leave a quote open, or part of a separator after a closing one. */
    boolean isUnfinished() {
        return isInQuotes() || (place == Place.CLOSED && matched > 0);
    }

    /** Whether the two will make the same of whatever follows. */
    boolean agreesWith(Cursor other) {
        return place == other.place && matched == other.matched;
    }

    /** Moves past a character, and says whether it shows that a quote did not close its field after all. */
    boolean pass(int character) {
        switch (place) {
            case QUOTED ->
                place = quoting.isQuote(character)
                        ? Place.CLOSED
                        : quoting.isEscape(character) ? Place.ESCAPED : Place.QUOTED;
            case ESCAPED -> place = Place.QUOTED;
            case COMMENT -> place = Quoting.isLineEnd(character) ? Place.RECORD_START : Place.COMMENT;
            case RECORD_START -> {
                place = quoting.startsComment(character) ? Place.COMMENT : Place.FIELD_START;
                return pass(character);
            }
            case FIELD_START, PLAIN, CLOSED -> {
                return passOutsideQuotes(character);
            }
        }
        return false;
    }

    private boolean passOutsideQuotes(int character) {
        String separator = quoting.separator();
        if (matched < separator.length() && separator.charAt(matched) == character) {
            matched = (matched + 1) % separator.length();
            place = matched == 0 ? Place.FIELD_START : place;
            return false;
        }
        if (matched == 0) {
            return passText(character);
        }
        // That was no separator, though one may start at any of its characters but the first.
        int taken = matched;
        matched = 0;
        boolean stray = passText(separator.charAt(0));
        for (int at = 1; at < taken; at++) {
            stray |= pass(separator.charAt(at));
        }
        return pass(character) || stray;
    }

    /** A doubled quote needs no rule of its own, since it closes the field and opens it again. */
    private boolean passText(int character) {
        if (Quoting.isLineEnd(character)) {
            place = Place.RECORD_START;
            return false;
        }
        if (place == Place.PLAIN || character == ' ') {
            return false;
        }
        boolean wasClosed = place == Place.CLOSED;
        place = quoting.isQuote(character) ? Place.QUOTED : Place.PLAIN;
        return wasClosed && !(place == Place.QUOTED && quoting.isEscape(character));
    }
}
