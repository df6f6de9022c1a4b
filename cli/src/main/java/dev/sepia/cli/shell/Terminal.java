package dev.sepia.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.Console;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The three standard streams. Results go to {@link #out}; progress, questions and errors go to {@link #err}. */
public final class Terminal {
    private final Printer out;
    private final Printer err;
    private final @Nullable InputStream keyboard;
    private final boolean colour;

    /** {@code keyboard} is absent when nobody is there to answer. */
    public Terminal(OutputStream out, OutputStream err, @Nullable InputStream keyboard, boolean colour) {
        this.out = new Printer(new PrintStream(out, true, UTF_8), colour);
        this.err = new Printer(new PrintStream(err, true, UTF_8), colour);
        this.keyboard = keyboard;
        this.colour = colour;
    }

    static Terminal system() {
        Console console = System.console();
        boolean attended =
                Optional.ofNullable(console).filter(Console::isTerminal).isPresent();
        boolean colour = attended
                && System.getenv().getOrDefault("NO_COLOR", "").isEmpty()
                && !"dumb".equals(System.getenv("TERM"));
        return new Terminal(System.out, System.err, attended ? System.in : null, colour);
    }

    public Printer out() {
        return out;
    }

    public Printer err() {
        return err;
    }

    public boolean isAttended() {
        return keyboard != null;
    }

    /** True only if a person is there and says yes. */
    public boolean confirm(String question) throws IOException {
        if (keyboard == null) {
            return false;
        }
        err.prompt(question + " [y/N]");
        String answer = new BufferedReader(new InputStreamReader(keyboard, UTF_8)).readLine();
        return answer != null && answer.strip().matches("(?i)y|yes");
    }

    boolean hasColour() {
        return colour;
    }

    PrintWriter helpWriter() {
        return new PrintWriter(out.raw(), true, UTF_8);
    }
}
