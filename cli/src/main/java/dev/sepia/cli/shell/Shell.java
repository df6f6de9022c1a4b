package dev.sepia.cli.shell;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** The surroundings that a command runs in. {@code checkout} is where the launcher lives. */
public record Shell(Map<String, String> environment, Path checkout, Terminal terminal) {
    public static Shell system() {
        return new Shell(
                System.getenv(),
                Path.of(System.getProperty("sepia.checkout", "")).toAbsolutePath(),
                Terminal.system());
    }

    /** An empty variable counts as unset, as it does for most programs. */
    public Optional<String> variable(String name) {
        return Optional.ofNullable(environment.get(name)).map(String::strip).filter(value -> !value.isEmpty());
    }

    public Path devData() {
        return checkout.resolve(".sepia/dev");
    }

    public Path demoData() {
        return checkout.resolve(".sepia/demo");
    }

    public int execute(CommandLine command, String... arguments) {
        return command.setOut(terminal.helpWriter())
                .setColorScheme(CommandLine.Help.defaultColorScheme(terminal.hasColour() ? Ansi.ON : Ansi.OFF))
                .setExpandAtFiles(false)
                .setParameterExceptionHandler((mistake, _) -> explain(mistake))
                .setExecutionStrategy(this::perform)
                .execute(arguments);
    }

    @Override
    public String toString() {
        return "Shell[" + checkout + "]";
    }

    private int perform(ParseResult parsed) {
        if (CommandLine.printHelpIfRequested(parsed)) {
            return Exit.OK.code();
        }
        CommandLine chosen = parsed.asCommandLineList().getLast();
        if (!(chosen.getCommand() instanceof Action action)) {
            chosen.usage(terminal.helpWriter());
            return Exit.USAGE.code();
        }
        try {
            return action.run(this).code();
        } catch (CommandException failure) {
            return fail(failure.exit(), String.valueOf(failure.getMessage()));
        } catch (NoSuchFileException failure) {
            return fail(Exit.FAILED, failure.getFile() + " does not exist.");
        } catch (AccessDeniedException failure) {
            return fail(Exit.FAILED, "You have no permission to use " + failure.getFile() + ".");
        } catch (IOException | InterruptedException failure) {
            return fail(Exit.FAILED, failure.toString());
        } catch (RuntimeException fault) {
            // Left to picocli, a message that quotes the server would reach the terminal as it is.
            var trace = new StringWriter();
            fault.printStackTrace(new PrintWriter(trace));
            return fail(Exit.FAILED, trace.toString());
        }
    }

    private int explain(ParameterException mistake) {
        String suggestion = mistake instanceof UnmatchedArgumentException unmatched
                        && !unmatched.getSuggestions().isEmpty()
                ? "\nDid you mean " + unmatched.getSuggestions().getFirst() + "?"
                : "";
        String command = mistake.getCommandLine().getCommandSpec().qualifiedName();
        return fail(Exit.USAGE, mistake.getMessage() + suggestion + "\nSee `" + command + " --help`.");
    }

    private int fail(Exit exit, String message) {
        terminal.err().paragraph(Style.RED.on("Error: "), message);
        return exit.code();
    }
}
