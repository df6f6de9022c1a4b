package dev.sepia.e2e.stack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.net.HttpCookie;
import java.net.URI;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.FormElement;

/** A person's browser, without scripts. It follows redirects within Sepia, and stops at one that leads elsewhere. */
public final class Browser {
    public static final String PASSWORD = "a long enough password";

    private static final AtomicInteger BROWSERS = new AtomicInteger();
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final URI sepia;
    private final Map<String, String> cookies = new ConcurrentHashMap<>();
    /** Each has an address of its own, as a proxy would report it, so that stories do not use up each other's attempts. */
    private final String address = "2001:db8:%x::1".formatted(BROWSERS.incrementAndGet());

    public Browser(URI sepia) {
        this.sepia = sepia;
    }

    /** Gives the member an account, through an operator's setup link. Its address is {@link #emailOf}. */
    @CanIgnoreReturnValue
    public static Browser signedInAs(Team member) {
        String link = member.operator()
                .put("/principals/" + member.principalId() + "/setup-link", null)
                .ok("url")
                .asString();
        var browser = new Browser(member.api().url());
        browser.open(link)
                .press("Set up my account", Map.of("name", "Kim", "email", emailOf(member), "password", PASSWORD))
                .ok();
        return browser;
    }

    public static String emailOf(Team member) {
        return member.principalId() + "@example.test";
    }

    /** Where the browser has stopped. */
    public final class Page {
        private final HttpResponse<String> response;

        private Page(HttpResponse<String> response) {
            this.response = response;
        }

        public int status() {
            return response.statusCode();
        }

        public String path() {
            return response.uri().getPath();
        }

        public HttpHeaders headers() {
            return response.headers();
        }

        public Document html() {
            return Jsoup.parse(response.body(), response.uri().toString());
        }

        public String text() {
            return html().text();
        }

        @CanIgnoreReturnValue
        public Page ok() {
            assertThat(status())
                    .as("%s showed %s %s", response.uri(), text(), headers().allValues("Location"))
                    .isEqualTo(200);
            return this;
        }

        /** The message of a page that refuses. */
        @CanIgnoreReturnValue
        public String refused(int expected) {
            assertThat(status())
                    .as("%s showed %s %s", response.uri(), text(), headers().allValues("Location"))
                    .isEqualTo(expected);
            return html().select("[role=alert]").text();
        }

        /** Where Sepia sends the browser away to. */
        public URI leavesFor() {
            assertThat(status()).as("%s showed %s", response.uri(), text()).isBetween(302, 303);
            return URI.create(headers().firstValue("Location").orElseThrow());
        }

        @CanIgnoreReturnValue
        public Page press(String button) {
            return press(button, Map.of());
        }

        /** Submits the first form that has this button, with these values in place of its own. */
        @CanIgnoreReturnValue
        public Page press(String button, Map<String, String> typed) {
            FormElement form = html().forms().stream()
                    .filter(candidate -> candidate.select("button").text().equals(button))
                    .findFirst()
                    .orElseThrow(() -> new AssertionError("No button " + button + " on: " + text()));
            String own = form.formData().stream()
                    .filter(field -> !typed.containsKey(field.key()))
                    .map(field -> encode(Map.of(field.key(), field.value())) + "&")
                    .collect(Collectors.joining());
            return follow(send("POST", form.absUrl("action"), own + encode(typed)));
        }
    }

    /** A path, or a whole URL. */
    @CanIgnoreReturnValue
    public Page open(Object url) {
        return follow(send("GET", url.toString(), ""));
    }

    @CanIgnoreReturnValue
    public Page signIn(Page form, String email, String password) {
        return form.press("Sign in", Map.of("email", email, "password", password));
    }

    /** One request, with no redirect followed. */
    public Page send(String method, String url, String form) {
        var request = HttpRequest.newBuilder(sepia.resolve(url))
                .header("X-Forwarded-For", address)
                .header("Content-Type", "application/x-www-form-urlencoded")
                .method(method, HttpRequest.BodyPublishers.ofString(form));
        if (!cookies.isEmpty()) {
            request.header("Cookie", cookie());
        }
        var response = HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
        for (String header : response.headers().allValues("Set-Cookie")) {
            HttpCookie.parse(header).forEach(cookie -> cookies.put(cookie.getName(), cookie.getValue()));
        }
        return new Page(response);
    }

    /** Another browser that has this one's present cookies, and visits that server. */
    public Browser copy(URI server) {
        var copy = new Browser(server);
        copy.cookies.putAll(cookies);
        return copy;
    }

    /** The {@code Cookie} header that it sends. */
    public String cookie() {
        return cookies.entrySet().stream().map(Object::toString).collect(Collectors.joining("; "));
    }

    public static String encode(Map<String, String> parameters) {
        return parameters.entrySet().stream()
                .map(parameter -> parameter.getKey() + "=" + URLEncoder.encode(parameter.getValue(), UTF_8))
                .collect(Collectors.joining("&"));
    }

    public static Map<String, String> decode(String query) {
        return Maps.transformValues(
                Splitter.on('&')
                        .withKeyValueSeparator(Splitter.on('=').limit(2))
                        .split(query),
                value -> URLDecoder.decode(value, UTF_8));
    }

    private Page follow(Page page) {
        return page.headers()
                .firstValue("Location")
                .map(sepia::resolve)
                .filter(next -> sepia.getAuthority().equals(next.getAuthority()))
                .map(this::open)
                .orElse(page);
    }
}
