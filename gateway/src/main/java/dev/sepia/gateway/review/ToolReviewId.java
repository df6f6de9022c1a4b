package dev.sepia.gateway.review;

import dev.sepia.core.storage.Identifier;

public record ToolReviewId(String value) implements Identifier {
    static ToolReviewId next() {
        return new ToolReviewId(Identifier.next("trv"));
    }

    @Override
    public String toString() {
        return value;
    }
}
