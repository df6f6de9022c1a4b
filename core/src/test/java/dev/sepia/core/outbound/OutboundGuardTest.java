package dev.sepia.core.outbound;

import static dev.sepia.core.installation.InstallationMode.DEVELOPMENT;
import static dev.sepia.core.installation.InstallationMode.PRODUCTION;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.net.InetAddresses;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Opens no socket and asks no name server. */
class OutboundGuardTest {
    private static final String PUBLIC = "203.0.113.7";

    private final Map<String, List<InetAddress>> names = new HashMap<>();
    private final List<String> lookUps = new ArrayList<>();

    @ParameterizedTest
    @CsvSource({
        "127.9.9.9, loopback",
        "::1, loopback",
        "0.0.0.0, unspecified",
        "::, unspecified",
        "10.1.2.3, private",
        "172.31.255.255, private",
        "192.168.0.1, private",
        "fd00::1, private",
        "169.254.1.1, link-local",
        "fe80::1, link-local",
        "100.127.0.1, carrier-grade",
        "224.0.0.1, multicast",
        "ff02::1, multicast",
        "255.255.255.255, reserved",
        "::ffff:10.0.0.1, private",
        "64:ff9b::7f00:1, loopback",
        "2002:c0a8:1::1, private",
        "::10.0.0.1, reserved",
        "64:ff9b:1::1, reserved",
        "2001::1, reserved"
    })
    void refusesWhatIsNotPublicByAddressAndByName(String address, String kind) {
        name("app.example.test", address);
        assertRefused(guard(), address, 443, kind);
        assertRefused(guard(), "app.example.test", 443, kind);
    }

    @ParameterizedTest
    @ValueSource(strings = {PUBLIC, "2001:db8::1", "64:ff9b::cb00:7107"})
    void handsBackAPublicAddressAfterOneLookUp(String address) {
        name("app.example.test", address);
        assertThat(guard().route("App.Example.Test.", 443)).isEqualTo(direct(address, 443));
        assertThat(lookUps).containsExactly("app.example.test");
    }

    @Test
    void seesThroughAMappedAddressFromANameServer() throws UnknownHostException {
        byte[] mapped = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, -1, -1, 10, 0, 0, 1};
        names.put("app.example.test", List.of(Inet6Address.getByAddress(null, mapped, 0)));
        assertRefused(guard(), "app.example.test", 443, "private");
    }

    @Test
    void refusesEveryAddressOfThisMachine() throws IOException {
        NetworkInterface.networkInterfaces()
                .flatMap(NetworkInterface::inetAddresses)
                .forEach(address -> assertRefused(guard(), address.getHostAddress(), 443, "it is a"));
    }

    @Test
    void handsBackOnlyTheAddressesThatPassed() {
        name("mixed.example.test", "10.0.0.1", PUBLIC);
        assertThat(guard().route("mixed.example.test", 443)).isEqualTo(direct(PUBLIC, 443));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"10.0.0.0/8", "10.1.2.3", " 10.1.2.3:8443 ", "Git.Corp.Test", "git.corp.test:8443", "*.corp.test"
            })
    void theOperatorAllowsByRangeAddressOrName(String entry) {
        name("git.corp.test", "10.1.2.3");
        name("git.notcorp.test", "192.168.0.1");
        assertThat(guard(entry).route("git.corp.test", 8443)).isEqualTo(direct("10.1.2.3", 8443));
        assertRefused(guard(entry), "git.notcorp.test", 8443, "private");
    }

    @Test
    void anEntryWithAPortAllowsThatPortAlone() {
        assertThat(guard("[fd00::1]:8443").route("[fd00::1]", 8443)).isEqualTo(direct("fd00::1", 8443));
        assertRefused(guard("[fd00::1]:8443"), "fd00::1", 8444, "private");
    }

    @ParameterizedTest
    @ValueSource(strings = {"10.0.0.0/33", "10.0.0", "https://git.corp.test", "git.corp.test:x", "*"})
    void aMalformedEntryIsNamed(String entry) {
        assertThatThrownBy(() -> guard(entry)).hasMessageContainingAll("sepia.outbound.allow", entry);
    }

    @ParameterizedTest
    @ValueSource(strings = {"0x7f.1", "0177.0.0.1", "2130706433", "127.1"})
    void refusesAmbiguousSpellingsOfAnAddress(String host) {
        assertThatThrownBy(() -> guard().route(host, 443)).hasMessageContaining("four decimal numbers");
    }

    @Test
    void ownServicesStayClosedUnderEveryNameWhateverIsAllowed() {
        name("db.corp.test", "10.0.0.5");
        name("alias.example.test", "10.0.0.5");
        var own = OutboundConfiguration.ownServices(
                "jdbc:postgresql://db.corp.test,10.0.0.6:6432/sepia?ssl=true", "dns:///127.0.0.1:7233");
        var settings =
                new OutboundSettings(List.of("0.0.0.0/0", "::/0"), List.of("127.0.0.1:8233"), null, List.of(), null);
        var guard = new OutboundGuard(settings, PRODUCTION, own, this::resolve);

        for (String host : List.of("db.corp.test", "alias.example.test", "10.0.0.5", "64:ff9b::a00:5")) {
            assertRefused(guard, host, 5432, "own services");
        }
        assertRefused(guard, "10.0.0.6", 6432, "own services");
        for (String host : List.of("127.0.0.1", "127.0.0.2", "::1", "0.0.0.0")) {
            assertRefused(guard, host, 7233, "own services");
            assertRefused(guard, host, 8233, "sepia.outbound.deny");
        }
        assertThat(guard.route("db.corp.test", 443)).isEqualTo(direct("10.0.0.5", 443));
    }

    @Test
    void developmentAllowsLoopbackUntilTheOperatorGivesAList() {
        assertThat(development().route("127.0.0.1", 8080)).isEqualTo(direct("127.0.0.1", 8080));
        assertRefused(development(), "10.0.0.1", 8080, "private");
        assertRefused(development("127.0.0.1:9090"), "127.0.0.1", 8080, "loopback");
    }

    @Test
    void plainHttpIsForLoopbackInDevelopment() {
        guard().requireEndpoint(URI.create("HTTPS://app.example.test/mcp"));
        development().requireEndpoint(URI.create("http://localhost:8080/mcp"));
        development().requireEndpoint(URI.create("http://[::1]:8080/mcp"));
        assertThatThrownBy(() -> guard().requireEndpoint(URI.create("http://127.0.0.1/")))
                .hasMessageContaining("https://");
        for (String url : List.of("http://127.0.0.1.example.test/", "ftp://localhost/", "/mcp")) {
            assertThatThrownBy(() -> development().requireEndpoint(URI.create(url)))
                    .hasMessageContaining("https://");
        }
    }

    @Test
    void anUnknownNameMayWorkLater() {
        assertThatThrownBy(() -> guard().route("missing.example.test", 443))
                .isInstanceOfSatisfying(
                        SepiaException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.UNAVAILABLE));
    }

    @Test
    void theOperatorsProxyCarriesAllButLoopbackAndItsExceptions() {
        name("app.example.test", PUBLIC);
        name("mixed.example.test", PUBLIC, "192.168.0.1");
        name("git.corp.test", "10.0.0.1");
        var settings = new OutboundSettings(
                List.of("10.0.0.0/8", "127.0.0.1"),
                List.of(),
                "http://ops:hunter2@proxy.corp.test:3128",
                List.of(".corp.test"),
                null);
        var guard = new OutboundGuard(settings, PRODUCTION, List.of(), this::resolve);
        var proxied = new Route.Proxied(new OperatorProxy("proxy.corp.test", 3128, "ops:hunter2"));

        assertThat(guard.route("app.example.test", 443)).isEqualTo(proxied);
        assertThat(guard.route("known-to-the-proxy.example.test", 443)).isEqualTo(proxied);
        assertThat(guard.route("git.corp.test", 443)).isEqualTo(direct("10.0.0.1", 443));
        assertThat(guard.route("127.0.0.1", 443)).isEqualTo(direct("127.0.0.1", 443));
        assertRefused(guard, "mixed.example.test", 443, "private");
        assertThat(settings + " " + proxied).doesNotContain("hunter2");
    }

    private OutboundGuard guard(String... allow) {
        return new OutboundGuard(OutboundSettings.allowing(allow), PRODUCTION, List.of(), this::resolve);
    }

    private OutboundGuard development(String... allow) {
        return new OutboundGuard(OutboundSettings.allowing(allow), DEVELOPMENT, List.of(), this::resolve);
    }

    private void name(String name, String... addresses) {
        names.put(name, Stream.of(addresses).map(InetAddresses::forString).toList());
    }

    private List<InetAddress> resolve(String name) throws UnknownHostException {
        lookUps.add(name);
        return Optional.ofNullable(names.get(name)).orElseThrow(() -> new UnknownHostException(name));
    }

    private static Route direct(String address, int port) {
        return new Route.Direct(List.of(new InetSocketAddress(InetAddresses.forString(address), port)));
    }

    private static void assertRefused(OutboundGuard guard, String host, int port, String why) {
        assertThatThrownBy(() -> guard.route(host, port))
                .as(host)
                .hasMessageContaining(why)
                .isInstanceOfSatisfying(
                        SepiaException.class, e -> assertThat(e.reason()).isEqualTo("outbound_refused"));
    }
}
