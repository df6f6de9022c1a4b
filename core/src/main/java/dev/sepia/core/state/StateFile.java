package dev.sepia.core.state;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.json.Json;
import dev.sepia.core.secret.SecretMask;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.node.NullNode;

/**
 * What Sepia needs to know of an OpenTofu state file. Resource attributes are skipped while reading, so a large state
 * costs little memory.
 *
 * @param instances the current instances of managed resources
 * @param providers the source addresses of the providers that the state refers to
 */
public record StateFile(
        String lineage, long serial, Map<String, Output> outputs, List<Instance> instances, Set<String> providers) {
    private static final int VERSION = 4;
    private static final Pattern PROVIDER = Pattern.compile("provider\\[\"([^\"]+)\"]");
    private static final ObjectReader READER =
            Json.MAPPER.readerFor(Document.class).without(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

    public record Output(JsonNode value, boolean sensitive) {
        @Override
        public String toString() {
            return "Output[sensitive=" + sensitive + "]";
        }
    }

    public record Instance(String address, @Nullable String id) {}

    /** A state without resources, of a new lineage. */
    public static byte[] empty() {
        return """
                {"version":4,"terraform_version":"1.6.0","serial":0,"lineage":"%s","outputs":{},"resources":[]}
                """.formatted(UUID.randomUUID()).getBytes(UTF_8);
    }

    public static StateFile read(Path file) {
        try (InputStream content = Files.newInputStream(file)) {
            return read(content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Throws {@code invalid_state} unless the content is a whole, unencrypted state of version 4. */
    public static StateFile read(InputStream content) {
        Document document;
        try {
            document = READER.readValue(content);
        } catch (JacksonException _) {
            // Jackson's message can quote the file, so it is not kept as the cause.
            throw invalid("it is not complete JSON in the shape of a state");
        }
        if (document == null) {
            throw invalid("it is empty");
        }
        return document.toState();
    }

    public Set<String> addresses() {
        return instances.stream().map(Instance::address).collect(Collectors.toSet());
    }

    /** The values of the sensitive outputs. */
    public Set<String> secrets() {
        return outputs.values().stream()
                .filter(Output::sensitive)
                .flatMap(output -> SecretMask.valuesIn(output.value()).stream())
                .collect(Collectors.toSet());
    }

    @Override
    public String toString() {
        return "StateFile[lineage=" + lineage + ", serial=" + serial + "]";
    }

    private static SepiaException invalid(String why) {
        return ErrorCode.INVALID_ARGUMENT.exception(
                "invalid_state", "This is not a usable state file: " + why + ". Use the output of `tofu state pull`.");
    }

    private record Document(
            int version,
            long serial,
            @Nullable String lineage,
            @JsonProperty("encryption_version") @Nullable String encryptionVersion,
            @Nullable Map<String, @Nullable StoredOutput> outputs,
            @Nullable List<@Nullable Resource> resources) {
        StateFile toState() {
            if (encryptionVersion != null) {
                throw invalid("it is encrypted");
            }
            if (version != VERSION) {
                throw invalid("its format version is not " + VERSION);
            }
            if (lineage == null || lineage.isBlank() || serial < 0) {
                throw invalid("it has no lineage or serial");
            }
            Map<String, Output> values = new TreeMap<>();
            if (outputs != null) {
                outputs.forEach(
                        (name, output) -> values.put(name, present(output).toOutput()));
            }
            List<Instance> instances = new ArrayList<>();
            Set<String> providers = new TreeSet<>();
            if (resources != null) {
                resources.forEach(resource -> present(resource).addTo(instances, providers));
            }
            return new StateFile(lineage, serial, values, instances, providers);
        }
    }

    private record StoredOutput(@Nullable JsonNode value, boolean sensitive) {
        Output toOutput() {
            return new Output(requireNonNullElse(value, NullNode.getInstance()), sensitive);
        }
    }

    private record Resource(
            @Nullable String module,
            @Nullable String mode,
            @Nullable String type,
            @Nullable String name,
            @Nullable String provider,
            @Nullable List<@Nullable StoredInstance> instances) {
        void addTo(List<Instance> all, Set<String> providers) {
            String address = (module == null ? "" : module + ".") + present(type) + "." + present(name);
            addProvider(provider, providers);
            for (StoredInstance entry : present(instances)) {
                StoredInstance instance = present(entry);
                addProvider(instance.provider(), providers);
                if ("managed".equals(mode) && instance.deposed() == null) {
                    all.add(instance.at(address));
                }
            }
        }

        private static void addProvider(@Nullable String configuration, Set<String> providers) {
            Matcher source = PROVIDER.matcher(requireNonNullElse(configuration, ""));
            if (source.find()) {
                providers.add(source.group(1));
            }
        }
    }

    private record StoredInstance(
            @JsonProperty("index_key") @Nullable JsonNode key,
            @Nullable String deposed,
            @Nullable String provider,
            @Nullable Attributes attributes) {
        Instance at(String resource) {
            String index = key == null || key.isNull()
                    ? ""
                    : "[" + key.toString().replace("${", "$${").replace("%{", "%%{") + "]";
            JsonNode id = attributes == null ? null : attributes.id();
            return new Instance(resource + index, id != null && id.isString() ? id.asString() : null);
        }
    }

    private record Attributes(@Nullable JsonNode id) {}

    private static <T> T present(@Nullable T part) {
        if (part == null) {
            throw invalid("a resource or an output is incomplete");
        }
        return part;
    }
}
