package dev.sepia.cli.server;

/** One line of what {@code sepia doctor} found. */
record Diagnosis(Level level, String subject, String detail) {
    enum Level {
        OK,
        WARNING,
        FAILED
    }

    static Diagnosis ok(String subject, String detail) {
        return new Diagnosis(Level.OK, subject, detail);
    }

    static Diagnosis warning(String subject, String detail) {
        return new Diagnosis(Level.WARNING, subject, detail);
    }

    static Diagnosis failed(String subject, String detail) {
        return new Diagnosis(Level.FAILED, subject, detail);
    }
}
