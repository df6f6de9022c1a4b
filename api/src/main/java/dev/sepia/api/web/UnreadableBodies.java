package dev.sepia.api.web;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.json.Json;
import dev.sepia.core.storage.StoredAsText;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.exc.UnrecognizedPropertyException;

/** Says where a JSON body is wrong. The parser's own messages quote the input, which may be a secret. */
public final class UnreadableBodies {
    private UnreadableBodies() {}

    public static SepiaException explain(@Nullable Throwable cause) {
        if (!(cause instanceof JacksonException failure)) {
            return ErrorCode.INVALID_ARGUMENT.exception("This route needs a JSON object as its body.");
        }
        String path = path(failure);
        for (Throwable link : Throwables.getCausalChain(failure)) {
            if (link instanceof SepiaException refused) {
                return path.isEmpty()
                        ? refused
                        : refused.code().exception(refused.reason(), path + ": " + refused.getMessage());
            }
            if (link instanceof StreamConstraintsException) {
                return ErrorCode.RESOURCE_EXHAUSTED.exception("A body may be %d bytes long and %d levels deep at most."
                        .formatted(WebConfiguration.MAXIMUM_BODY_BYTES, WebConfiguration.MAXIMUM_NESTING));
            }
        }
        String subject = path.isEmpty() ? "The body" : path;
        return ErrorCode.INVALID_ARGUMENT.exception(
                switch (failure) {
                    case UnrecognizedPropertyException unknown ->
                        subject + " is not a known field. These are: " + knownFields(unknown) + ".";
                    case MismatchedInputException wrong ->
                        subject + " must be " + expectation(wrong.getTargetType()) + ".";
                    case StreamReadException broken
                    when broken.getLocation() != null ->
                        "The body is not valid JSON, or repeats a key, at line %d, column %d."
                                .formatted(
                                        broken.getLocation().getLineNr(),
                                        broken.getLocation().getColumnNr());
                    default -> subject + " is incomplete or not valid.";
                });
    }

    private static String knownFields(UnrecognizedPropertyException unknown) {
        return requireNonNullElse(unknown.getKnownPropertyIds(), List.of()).stream()
                .map(String::valueOf)
                .sorted()
                .collect(Collectors.joining(", "));
    }

    private static String expectation(@Nullable Class<?> type) {
        if (type == null) {
            return "one JSON value of the documented type";
        }
        if (type.isEnum()) {
            return "one of " + Json.MAPPER.writeValueAsString(type.getEnumConstants());
        }
        if (type == String.class || StoredAsText.class.isAssignableFrom(type)) {
            return "a string";
        }
        if (type == Boolean.class || type == boolean.class) {
            return "true or false";
        }
        if (type == Instant.class) {
            return "a time such as 2030-01-31T12:00:00Z";
        }
        if (type.isPrimitive() || Number.class.isAssignableFrom(type)) {
            return "a number";
        }
        return Collection.class.isAssignableFrom(type) ? "an array" : "an object";
    }

    private static String path(JacksonException failure) {
        return failure.getPath().stream()
                .map(part ->
                        part.getPropertyName() == null ? "[" + part.getIndex() + "]" : "." + part.getPropertyName())
                .collect(Collectors.joining())
                .replaceFirst("^\\.", "");
    }
}
