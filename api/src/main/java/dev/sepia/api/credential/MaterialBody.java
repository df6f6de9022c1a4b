package dev.sepia.api.credential;

import static java.util.Objects.requireNonNullElse;

import dev.sepia.core.credential.Material;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.json.Fields;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

record MaterialBody(
        @Nullable Map<String, String> values,
        @Nullable List<FilePart> files,
        @Nullable List<String> notSecret) {

    /** A {@code mode} is accepted only where it asks for what every such file gets anyway: that its owner alone reads it. */
    record FilePart(
            @Nullable String path,
            @Nullable String content,
            @Nullable Integer mode,
            @Nullable String envName) {
        Material.File toFile() {
            if (mode != null && mode != 0600 && mode != 0400) {
                throw ErrorCode.INVALID_ARGUMENT.exception(
                        "A file is for its owner alone. Leave mode out, or give 384 (0600).");
            }
            return new Material.File(
                    Fields.required("files[].path", path), Fields.required("files[].content", content), envName);
        }

        @Override
        public String toString() {
            return "FilePart";
        }
    }

    Material toMaterial() {
        return new Material(
                requireNonNullElse(values, Map.of()),
                items(files, "files").map(FilePart::toFile).toList(),
                items(notSecret, "notSecret").collect(Collectors.toSet()));
    }

    @Override
    public String toString() {
        return "MaterialBody";
    }

    private static <T> Stream<T> items(@Nullable List<T> list, String field) {
        return list == null ? Stream.empty() : list.stream().map(item -> Fields.required(field + "[]", item));
    }
}
