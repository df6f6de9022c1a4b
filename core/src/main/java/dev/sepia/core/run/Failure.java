package dev.sepia.core.run;

import dev.sepia.core.error.SepiaException;
import dev.sepia.core.storage.StoredAsJson;

/** Why a step or a Run did not succeed: a code for programs, and a message for people that holds no secret. */
public record Failure(String code, String message) implements StoredAsJson {
    public Failure {
        // PostgreSQL cannot keep a NUL in text, and a module chooses part of the message.
        message = message.replace('\0', ' ');
    }

    public static Failure of(SepiaException exception) {
        return new Failure(exception.reason(), exception.getMessage());
    }
}
