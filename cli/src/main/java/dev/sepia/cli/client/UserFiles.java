package dev.sepia.cli.client;

import dev.sepia.cli.shell.Exit;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import tools.jackson.databind.node.ObjectNode;

/** Reads the files that users name on the command line. */
public final class UserFiles {
    private static final int MAXIMUM_MEBIBYTES = 8;

    private UserFiles() {}

    /** UTF-8 text, without the byte order mark that Windows editors add. */
    public static String text(Path file) throws IOException {
        if (Files.isDirectory(file)) {
            throw Exit.USAGE.because(file + " is a directory. Name a file.");
        }
        try (InputStream content = Files.newInputStream(file)) {
            byte[] bytes = content.readNBytes(MAXIMUM_MEBIBYTES << 20);
            if (content.read() != -1) {
                throw Exit.USAGE.because(file + " is larger than " + MAXIMUM_MEBIBYTES + " MiB.");
            }
            String text = StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes))
                    .toString();
            return text.startsWith("\uFEFF") ? text.substring(1) : text;
        } catch (CharacterCodingException e) {
            throw Exit.USAGE.because(file + " is not UTF-8 text. Save it as UTF-8.");
        }
    }

    public static ObjectNode jsonObject(Path file) throws IOException {
        return Json.parseObject(text(file), file.toString());
    }
}
