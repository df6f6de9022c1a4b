package dev.sepia.activities.tofu;

import dev.sepia.activities.sandbox.RunDirectory;
import dev.sepia.activities.sandbox.UntrustedFiles;
import dev.sepia.core.capsule.RunnerProfile;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.json.Json;
import dev.sepia.core.secret.SecretMask;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/** What plan and apply get to reach a cloud. */
public record ProviderCredentials(Map<String, String> env, List<File> files) {
    public static final ProviderCredentials NONE = new ProviderCredentials(Map.of(), List.of());

    private static final Pattern VARIABLE = Pattern.compile("(?!TF_|TOFU_)[A-Za-z_][A-Za-z0-9_]*|TF_VAR_\\w+");
    private static final Pattern FILE_NAME = Pattern.compile("(?!\\.\\.?$)[A-Za-z0-9_.-]{1,128}");

    /**
     * A file that a provider reads.
     *
     * @param envName the environment variable that is set to the file's path
     */
    public record File(
            String name, String content, @Nullable String envName) {
        @Override
        public String toString() {
            return "File[" + name + "]";
        }
    }

    /** Writes the files, and returns the environment. */
    Map<String, String> install(RunDirectory run, RunnerProfile profile) {
        Map<String, String> environment = new HashMap<>(env);
        for (File file : files) {
            if (!FILE_NAME.matcher(file.name()).matches()) {
                throw invalid("file name " + file.name(), "Use letters, digits, dots, dashes and underscores.");
            }
            Path path = folder(run).resolve(file.name());
            UntrustedFiles.write(path, file.content());
            if (file.envName() != null) {
                environment.put(file.envName(), run.seenFrom(profile, path));
            }
        }
        environment.forEach((name, value) -> {
            if (!VARIABLE.matcher(name).matches() || value.contains("\0")) {
                throw invalid(
                        "environment variable " + name,
                        "Use a plain name that does not start with TF_ or TOFU_, and a value without NUL characters.");
            }
        });
        return environment;
    }

    static void remove(RunDirectory run) {
        UntrustedFiles.delete(folder(run));
    }

    /** A file's secret may be one field of it, and appear alone. */
    public Stream<String> secrets() {
        return Stream.concat(env.values().stream(), files.stream().map(File::content))
                .flatMap(value -> Stream.concat(Stream.of(value), fields(value)));
    }

    @Override
    public String toString() {
        return "ProviderCredentials[env=" + env.keySet() + ", files=" + files + "]";
    }

    private static Stream<String> fields(String content) {
        Stream<String> fields;
        try {
            fields = SecretMask.valuesIn(Json.MAPPER.readTree(content)).stream();
        } catch (JacksonException _) {
            fields = content.lines().map(line -> line.replaceFirst("^[\\s\\w.-]*[=:]\\s*", ""));
        }
        return fields.filter(field -> field.length() >= 20);
    }

    private static Path folder(RunDirectory run) {
        return run.given().resolve("credentials");
    }

    private static SepiaException invalid(String what, String remedy) {
        return ErrorCode.INVALID_ARGUMENT.exception(
                "invalid_credential", "A provider credential cannot use the " + what + ". " + remedy);
    }
}
