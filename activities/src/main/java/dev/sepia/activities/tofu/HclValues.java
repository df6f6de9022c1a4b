package dev.sepia.activities.tofu;

import dev.sepia.activities.sandbox.SupervisedProcess;
import dev.sepia.activities.sandbox.UntrustedFiles;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.json.Json;
import dev.sepia.core.state.StateFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Has OpenTofu parse values that people wrote in HCL. */
final class HclValues {
    private static final String DECODER = """
            terraform {
              required_providers {
                terraform = { source = "terraform.io/builtin/terraform" }
              }
            }
            locals {
              values = provider::terraform::decode_tfvars(file("input"))
            }
            output "values" {
              value = local.values
            }
            """;

    /** The decoder counts lines from zero. Its details can quote the input, so only the summary is taken. */
    private static final Pattern PROBLEM = Pattern.compile(":(\\d+),[\\d,-]+: ([^;]+);");

    private final TofuCommands commands;

    HclValues(TofuCommands commands) {
        this.commands = commands;
    }

    /** The assignments of a .tfvars file. A .tfvars.json file is understood too. */
    Map<String, JsonNode> file(String text) {
        String clean = text.replaceFirst("^\uFEFF", "").replaceAll("\r\n?", "\n");
        JsonNode values = json(clean).filter(JsonNode::isObject).orElseGet(() -> decode(clean, "The variable file"));
        return values.propertyStream().collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    JsonNode expression(String variable, String text) {
        return json(text)
                .orElseGet(() -> decode("value = (" + text + "\n)", "The value of variable " + variable)
                        .path("value"));
    }

    private static Optional<JsonNode> json(String text) {
        try {
            return Optional.of(Json.MAPPER.readTree(text));
        } catch (JacksonException _) {
            return Optional.empty();
        }
    }

    private JsonNode decode(String assignments, String subject) {
        Path folder = commands.run().work().resolve("decoder");
        try {
            UntrustedFiles.write(folder.resolve("main.tf"), DECODER);
            UntrustedFiles.write(folder.resolve("input"), assignments + "\n");
            SupervisedProcess apply = commands.inspect(List.of("apply", "-auto-approve", "-json"), folder);
            if (TofuCommands.succeeded(apply)) {
                return Objects.requireNonNull(StateFile.read(folder.resolve("terraform.tfstate"))
                                .outputs()
                                .get("values"))
                        .value();
            }
            Matcher problem = PROBLEM.matcher(commands.failure(apply).message());
            String where = problem.find()
                    ? ", at line %d: %s".formatted(Integer.parseInt(problem.group(1)) + 1, problem.group(2))
                    : "";
            throw ErrorCode.INVALID_ARGUMENT.exception(
                    "invalid_variable",
                    subject + " is not valid HCL" + where + ". Use literal values, with strings in double quotes.");
        } finally {
            UntrustedFiles.delete(folder);
        }
    }
}
