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

    private static final Pattern SPACE_AFTER_HEREDOC = Pattern.compile("<<-?[\\w-]++\\h++$");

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
            throw ErrorCode.INVALID_ARGUMENT.exception(
                    "invalid_variable",
                    subject + " is not valid HCL"
                            + cause(commands.failure(apply).message(), assignments));
        } finally {
            UntrustedFiles.delete(folder);
        }
    }

    private static String cause(String failure, String assignments) {
        String advice = ". Use literal values, with strings in double quotes.";
        Matcher problem = PROBLEM.matcher(failure);
        if (!problem.find()) {
            return advice;
        }
        int index = Integer.parseInt(problem.group(1));
        boolean spaceAfterHeredoc =
                assignments.lines().skip(index).limit(1).anyMatch(SPACE_AFTER_HEREDOC.asPredicate());
        return ", at line %d: %s"
                .formatted(
                        index + 1,
                        spaceAfterHeredoc
                                ? "A space follows the heredoc's opening marker. End the line right after the marker."
                                : problem.group(2) + advice);
    }
}
