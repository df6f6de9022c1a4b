package dev.sepia.core.inspection;

import dev.sepia.core.storage.Identifier;

public record InspectionId(String value) implements Identifier {
    public static InspectionId next() {
        return new InspectionId(Identifier.next("insp"));
    }

    @Override
    public String toString() {
        return value;
    }
}
