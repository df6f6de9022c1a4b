package dev.sepia.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Keeps the table of invariants true to the tests that it names. */
class InvariantsTest {
    private static final Path ROOT = Path.of("..");
    private static final Pattern REFERENCE = Pattern.compile("`(\\w+)#(\\w+)`");

    @Test
    void everyInvariantNamesTestsThatExist() throws IOException {
        List<String> rules = Files.readAllLines(ROOT.resolve("docs/invariants.md")).stream()
                .filter(line -> line.startsWith("| ") && !line.startsWith("| Rule |"))
                .toList();
        List<Path> sources = testSources();

        assertThat(rules).isNotEmpty().allMatch(REFERENCE.asPredicate(), "names a test");
        assertThat(REFERENCE.matcher(String.join("\n", rules)).results())
                .allSatisfy(reference -> assertThat(sources)
                        .filteredOn(source -> source.endsWith(reference.group(1) + ".java"))
                        .as(reference.group())
                        .anySatisfy(
                                source -> assertThat(source).content().contains("void " + reference.group(2) + "(")));
    }

    /** Sources, because the tests of other modules are not on this one's class path. */
    private static List<Path> testSources() throws IOException {
        var sources = new ArrayList<Path>();
        for (String module : List.of("core", "gateway", "e2e")) {
            try (Stream<Path> files = Files.walk(ROOT.resolve(module).resolve("src/test/java"))) {
                files.forEach(sources::add);
            }
        }
        return sources;
    }
}
