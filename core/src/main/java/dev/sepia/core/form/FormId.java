package dev.sepia.core.form;

import dev.sepia.core.storage.Identifier;

public record FormId(String value) implements Identifier {
    static FormId next() {
        return new FormId(Identifier.next("form"));
    }

    @Override
    public String toString() {
        return value;
    }
}
