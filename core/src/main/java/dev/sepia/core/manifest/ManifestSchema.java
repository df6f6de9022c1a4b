package dev.sepia.core.manifest;

import com.google.common.io.Resources;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import com.networknt.schema.path.NodePath;
import dev.sepia.core.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** Checks a manifest's structure against the JSON Schema, and words what it finds for an author. */
final class ManifestSchema {
    private static final JsonNode SOURCE = load();
    private static final Schema SCHEMA = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
            .getSchema(SOURCE);

    private ManifestSchema() {}

    static List<Problem> check(JsonNode document) {
        List<Problem> problems = SCHEMA.validate(document).stream()
                .map(ManifestSchema::problem)
                .distinct()
                .toList();
        // Whatever else an unknown version has may be right for that version.
        return problems.stream()
                .filter(problem -> problem.path().equals("$.apiVersion") && document.has("apiVersion"))
                .findFirst()
                .map(List::of)
                .orElse(problems);
    }

    private static Problem problem(com.networknt.schema.Error error) {
        Place place = Place.root();
        NodePath location = error.getInstanceLocation();
        for (int depth = 0; depth < location.getNameCount(); depth++) {
            place = location.getElement(depth) instanceof Integer index
                    ? place.at(index)
                    : place.at(location.getName(depth));
        }
        place = error.getProperty() == null ? place : place.at(error.getProperty());
        JsonNode owner =
                SOURCE.at(error.getSchemaLocation().getFragment().getParent().toString());
        return new Problem(place.path(), rule(error.getKeyword(), owner) + ".");
    }

    private static String rule(String keyword, JsonNode schema) {
        JsonNode value = schema.path(keyword);
        return switch (keyword) {
            case "required" -> "is required";
            case "additionalProperties" ->
                "is not a field. The fields here are "
                        + String.join(", ", schema.path("properties").propertyNames());
            case "propertyNames" -> {
                JsonNode key = value.has("$ref")
                        ? SOURCE.at(value.get("$ref").asString().substring(1))
                        : value;
                yield "is not allowed: a key here " + rule(key.has("enum") ? "enum" : "pattern", key);
            }
            case "type" -> "must be a JSON " + value.asString();
            case "enum" ->
                "must be " + value.valueStream().map(JsonNode::asString).collect(Collectors.joining(" or "));
            case "pattern" -> "must be " + schema.path("description").asString();
            case "maxLength" -> "must have at most " + value + " characters";
            case "minItems", "minProperties" -> "must not be empty";
            case "maxItems", "maxProperties" -> "has too many entries: the limit is " + value;
            case "uniqueItems" -> "must not repeat an entry";
            case "minimum", "maximum" -> "must be from " + schema.path("minimum") + " to " + schema.path("maximum");
            default -> throw new IllegalStateException("The manifest's schema has no wording for " + keyword);
        };
    }

    private static JsonNode load() {
        try {
            return Json.MAPPER.readTree(
                    Resources.toByteArray(Resources.getResource(ManifestSchema.class, "/schema/manifest.schema.json")));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
