package dev.sepia.activities.ownership;

import com.google.common.base.CharMatcher;
import com.google.common.base.Stopwatch;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.outbound.OutboundHttp;
import dev.sepia.core.ownership.Finding;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import javax.net.ssl.SSLException;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.hc.client5.http.classic.methods.HttpGet;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpStatus;
import org.springframework.stereotype.Component;

/** Looks for the proof among the lines of a file on the origin. Nothing that the server says is repeated to the user. */
@Component
class HttpsChallenge {
    private static final int MAXIMUM_BYTES = 1024 * 1024;
    private static final Duration TIME_LIMIT = Duration.ofSeconds(10);

    private final OutboundHttp http;

    HttpsChallenge(OutboundHttp http) {
        this.http = http;
    }

    Finding look(String url, String proof) {
        var request = new HttpGet(url);
        request.setHeader("Cache-Control", "no-cache");
        Stopwatch taken = Stopwatch.createStarted();

        try {
            return http.once(request, TIME_LIMIT, response -> read(response, proof));
        } catch (SepiaException refused) {
            return new Finding.Missing(refused.getMessage());
        } catch (IOException failure) {
            return new Finding.Missing(describe(failure, taken.elapsed().compareTo(TIME_LIMIT) >= 0));
        }
    }

    private static Finding read(ClassicHttpResponse response, String proof) throws IOException {
        int status = response.getCode();
        if (status != HttpStatus.SC_OK) {
            return new Finding.Missing("The server answered %d%s."
                    .formatted(status, status / 100 == 3 ? ", and a redirect is not followed" : ""));
        }
        BOMInputStream content = withoutMark(response.getEntity().getContent());
        Charset charset = content.hasBOM() ? Charset.forName(content.getBOMCharsetName()) : StandardCharsets.UTF_8;
        byte[] bytes = content.readNBytes(MAXIMUM_BYTES + 1);
        if (bytes.length > MAXIMUM_BYTES) {
            return new Finding.Missing("The server's file is larger than 1 MiB.");
        }
        return new String(bytes, charset).lines().anyMatch(line -> matches(line, proof))
                ? new Finding.Proved(Finding.Method.HTTPS_CHALLENGE)
                : new Finding.Missing("The server's file does not have the line.");
    }

    /** Quotes come from Windows' {@code echo}, and from DNS consoles that keep the ones pasted into them. */
    static boolean matches(String line, String proof) {
        return CharMatcher.whitespace().or(CharMatcher.is('"')).trimFrom(line).equalsIgnoreCase(proof);
    }

    private static BOMInputStream withoutMark(InputStream content) throws IOException {
        return BOMInputStream.builder()
                .setInputStream(content)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
    }

    private static String describe(IOException failure, boolean outOfTime) {
        if (outOfTime || failure instanceof InterruptedIOException) {
            return "The server did not answer within " + TIME_LIMIT.toSeconds() + " seconds.";
        }
        return failure instanceof SSLException
                ? "The server has no TLS certificate that Sepia trusts for this name."
                : "The server could not be reached.";
    }
}
