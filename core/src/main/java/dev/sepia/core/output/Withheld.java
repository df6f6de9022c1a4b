package dev.sepia.core.output;

import dev.sepia.core.json.WireEnum;

/** Why an Output's value is not recorded. */
public enum Withheld implements WireEnum {
    SENSITIVE("is marked sensitive"),
    SECRET("contains a secret value, or text shaped like a credential"),
    TOO_LARGE("is larger than 256 KiB");

    private final String explanation;

    Withheld(String explanation) {
        this.explanation = explanation;
    }

    /** Completes the sentence "The Output x ...". */
    public String explanation() {
        return explanation;
    }
}
