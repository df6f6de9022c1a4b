package dev.sepia.core.declaration;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.sepia.core.capsule.CapsuleId;
import dev.sepia.core.json.Fields;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Where one public value of an Interface comes from. A pointer (RFC 6901) selects a part of an Output. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "source")
@JsonSubTypes({
    @JsonSubTypes.Type(value = Input.Literal.class, name = "literal"),
    @JsonSubTypes.Type(value = Input.CapsuleOutput.class, name = "capsule_output"),
    @JsonSubTypes.Type(value = Input.ResourceOutput.class, name = "resource_output")
})
public sealed interface Input {
    Input checked(String field);

    record Literal(JsonNode value) implements Input {
        @Override
        public Input checked(String field) {
            return new Literal(Fields.json(field + ".value", value));
        }
    }

    /**
     * A Capsule's Output, or a part of it.
     *
     * @param capsuleId absent only in a blueprint, which is always fed by its own Capsule
     */
    record CapsuleOutput(
            @Nullable CapsuleId capsuleId,
            String outputName,
            @Nullable String pointer) implements Input {
        @Override
        public Input checked(String field) {
            return new CapsuleOutput(
                    capsuleId == null ? null : new CapsuleId(Fields.token(field + ".capsuleId", capsuleId.value())),
                    Fields.outputName(field + ".outputName", outputName),
                    checkedPointer(field, pointer));
        }
    }

    record ResourceOutput(
            String resourceId,
            @Nullable String outputName,
            @Nullable String pointer) implements Input {
        @Override
        public Input checked(String field) {
            return new ResourceOutput(
                    Fields.token(field + ".resourceId", resourceId),
                    outputName == null ? null : Fields.outputName(field + ".outputName", outputName),
                    checkedPointer(field, pointer));
        }
    }

    private static @Nullable String checkedPointer(String field, @Nullable String pointer) {
        if (pointer == null || pointer.isEmpty()) {
            return null;
        }
        if (pointer.length() > Fields.MAXIMUM_TEXT
                || !pointer.matches("/(?:[^~]|~[01])*+")
                || !Fields.isStorable(pointer)) {
            throw Fields.invalid(
                    field + ".pointer", "must be a JSON Pointer of up to 1024 characters, such as /urls/mcp");
        }
        return pointer;
    }
}
