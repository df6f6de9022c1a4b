package dev.sepia.e2e.operation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sepia.cli.server.Variables;
import java.io.IOException;
import java.lang.reflect.Parameter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.context.annotation.ClassPathScanningCandidateComponentProvider;
import org.springframework.core.type.filter.AnnotationTypeFilter;
import org.springframework.util.ClassUtils;

/** docs/configuration.md has a row for every setting, with its default, and none for a setting that is gone. */
class ConfigurationPageTest {
    private static final Pattern ROW = Pattern.compile("(?m)^\\| `(SEPIA_\\w+)` \\| (?:`([^`]*)` )?\\|");
    private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{(sepia\\.[\\w.-]+):?([^}]*)}");

    /** Production requires these, whatever the code would fall back on. */
    private static final List<String> REQUIRED = List.of("SEPIA_WORKER_DIRECTORY", "SEPIA_TEMPORAL_ADDRESS");

    private final Map<String, String> defaults = new TreeMap<>();

    @Test
    void thePageAndTheCodeAgree() throws IOException {
        for (Path module : Stream.of("core", "activities", "gateway", "worker", "api", "cli")
                .map(name -> Path.of("..", name, "src/main"))
                .toList()) {
            try (Stream<Path> files = Files.walk(module)) {
                for (Path file : files.filter(path -> path.toString().matches(".*\\.(java|properties)"))
                        .toList()) {
                    readPlaceholders(Files.readString(file));
                }
            }
        }
        var scanner = new ClassPathScanningCandidateComponentProvider(false);
        scanner.addIncludeFilter(new AnnotationTypeFilter(ConfigurationProperties.class));
        scanner.findCandidateComponents("dev.sepia")
                .forEach(found -> readRecord(ClassUtils.resolveClassName(found.getBeanClassName(), null)));
        REQUIRED.forEach(name -> defaults.replace(name, ""));

        Map<String, String> documented = ROW.matcher(Files.readString(Path.of("../docs/configuration.md")))
                .results()
                .collect(Collectors.toMap(row -> row.group(1), row -> Objects.toString(row.group(2), "")));

        assertThat(documented).isNotEmpty().containsExactlyInAnyOrderEntriesOf(defaults);
        assertThat(Variables.SETTINGS).containsExactlyInAnyOrderElementsOf(defaults.keySet());
    }

    private void readPlaceholders(String source) {
        PLACEHOLDER.matcher(source).results().forEach(found -> defaults.put(variable(found.group(1)), found.group(2)));
    }

    private void readRecord(Class<?> settings) {
        String prefix = settings.getAnnotation(ConfigurationProperties.class).value();
        for (Parameter parameter : settings.getDeclaredConstructors()[0].getParameters()) {
            DefaultValue given = parameter.getAnnotation(DefaultValue.class);
            defaults.put(
                    variable(prefix + "." + parameter.getName()), given == null ? "" : String.join(",", given.value()));
        }
    }

    private static String variable(String property) {
        return property.replaceAll("[.-]|(?=[A-Z])", "_").toUpperCase(Locale.ROOT);
    }
}
