package dev.sepia.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class HelpTest extends CommandTest {
    private static final Pattern WORD = Pattern.compile("(?:'[^']*'|\"[^\"]*\"|\\S)+");
    private static final Pattern PROMPT = Pattern.compile("^ *(\\$ )?(\\./)?");
    /** The launcher script answers these itself. */
    private static final Pattern OF_THE_LAUNCHER = Pattern.compile("sepia (test|bench|soak|package)\\b.*");

    @Test
    void everyExampleInTheHelpAndTheDocsIsAValidCommand() throws IOException {
        Stream<String> footers = withDescendants(Main.describe(""))
                .map(command -> String.join(
                        "\n", command.getCommandSpec().usageMessage().footer()));
        List<String> examples = Stream.concat(footers, pages().stream())
                .flatMap(text -> text.replace("\\\n", "").lines())
                .map(line -> PROMPT.matcher(line).replaceFirst(""))
                .filter(line -> line.startsWith("sepia ")
                        && !OF_THE_LAUNCHER.matcher(line).matches())
                .map(line -> line.replaceFirst(" +(> |# |<<).*", ""))
                .toList();

        assertThat(examples).hasSizeGreaterThan(90);
        for (String example : examples) {
            String[] words = WORD.matcher(example)
                    .results()
                    .skip(1)
                    .map(word -> word.group())
                    .toArray(String[]::new);
            assertThatNoException()
                    .as(example)
                    .isThrownBy(() -> Main.describe(words[0]).parseArgs(words));
        }
    }

    @Test
    void helpAndTheVersionNeedNoServer() {
        server.environment.clear();

        assertThat(server.sepia("--version").out()).matches("sepia \\S+\n");
        assertThat(server.sepia("help").out()).contains("Runs:\n  runs ").doesNotContain("\033");
        assertThat(server.sepia("help", "runs", "logs")).isEqualTo(server.sepia("runs", "logs", "--help"));
    }

    @Test
    void bashCompletesCommandsAndOptions() throws Exception {
        Files.writeString(
                directory.resolve("completion"), server.sepia("completion").out());

        assertThat(completions("sepia work")).containsExactlyInAnyOrder("workspaces", "worker");
        assertThat(completions("sepia runs logs --fo")).containsExactly("--follow");
    }

    private static List<String> pages() throws IOException {
        List<String> pages = new ArrayList<>(List.of(Files.readString(Path.of("../README.md"))));
        for (String folder : List.of("../docs", "../examples")) {
            try (Stream<Path> files = Files.walk(Path.of(folder), 2)) {
                for (Path page :
                        files.filter(file -> file.toString().endsWith(".md")).toList()) {
                    pages.add(Files.readString(page));
                }
            }
        }
        return pages;
    }

    private List<String> completions(String typed) throws Exception {
        Process bash = new ProcessBuilder("bash", "-c", """
                source completion; COMP_LINE=$1; COMP_WORDS=($1); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
                _complete_sepia; printf '%s\\n' "${COMPREPLY[@]}"
                """, "bash", typed)
                .directory(directory.toFile())
                .start();
        return bash.inputReader().lines().map(String::strip).toList();
    }

    private static Stream<CommandLine> withDescendants(CommandLine command) {
        return Stream.concat(
                Stream.of(command), command.getSubcommands().values().stream().flatMap(HelpTest::withDescendants));
    }
}
