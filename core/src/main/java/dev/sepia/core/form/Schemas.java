package dev.sepia.core.form;

import com.networknt.schema.Schema;
import com.networknt.schema.SchemaException;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.json.Fields;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** JSON Schema 2020-12, for definitions and for the schemas inside them. */
final class Schemas {
    private static final String DIALECT = "https://json-schema.org/draft/2020-12/schema";
    private static final int MOST_PROBLEMS_SHOWN = 20;
    private static final SchemaRegistry REGISTRY =
            SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);
    private static final Schema DEFINITION =
            REGISTRY.getSchema(SchemaLocation.of("classpath:schema/form-definition.schema.json"));

    private Schemas() {}

    static void requireDefinition(JsonNode definition) {
        require("definition", definition, DEFINITION);
        for (String name : List.of("desiredSchema", "observedSchema", "outputSchema", "documentSchema")) {
            definition.findValues(name).forEach(schema -> requireSelfContained(name, schema));
        }
        if (definition.has("outputSchema")) {
            var _ = compile(definition.get("outputSchema"));
        }
    }

    static void require(String field, JsonNode value, JsonNode schema) {
        require(field, value, compile(schema));
    }

    private static void require(String field, JsonNode value, Schema schema) {
        List<String> problems = schema.validate(value).stream()
                .map(problem -> field + problem.getInstanceLocation() + ": " + problem.getMessage())
                .distinct()
                .limit(MOST_PROBLEMS_SHOWN)
                .toList();
        if (!problems.isEmpty()) {
            throw ErrorCode.INVALID_ARGUMENT.exception(
                    "schema_violation", field + " does not pass its schema.\n" + String.join("\n", problems));
        }
    }

    /** What lies behind another address is not covered by the pinned digest. */
    private static void requireSelfContained(String name, JsonNode schema) {
        if (texts(schema, "$ref", "$dynamicRef").anyMatch(reference -> !reference.startsWith("#"))
                || texts(schema, "$schema").anyMatch(dialect -> !dialect.equals(DIALECT))) {
            throw Fields.invalid(
                    "The definition's " + name, "must be JSON Schema 2020-12, and each reference must start with #");
        }
    }

    private static Stream<String> texts(JsonNode node, String... keywords) {
        return Stream.concat(
                Stream.of(keywords).map(node::path).filter(JsonNode::isString).map(JsonNode::asString),
                node.valueStream().flatMap(child -> texts(child, keywords)));
    }

    private static Schema compile(JsonNode schema) {
        try {
            Schema compiled = REGISTRY.getSchema(schema);
            compiled.initializeValidators();
            return compiled;
        } catch (SchemaException broken) {
            throw ErrorCode.INVALID_ARGUMENT.exception(
                    "A schema in the definition cannot be used: " + broken.getMessage());
        }
    }
}
