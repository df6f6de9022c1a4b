package dev.sepia.core.ownership;

import com.google.common.base.CharMatcher;
import com.google.common.net.InternetDomainName;
import dev.sepia.core.error.ErrorCode;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The operator's say over ownership.
 *
 * @param managedDomain the base domain under which Capsules reserve hostnames; absent when they cannot
 * @param dnsServers where to ask for TXT records, as {@code host[:port]}; empty for the machine's own resolvers
 */
@ConfigurationProperties("sepia.ownership")
public record OwnershipSettings(
        @Nullable String managedDomain, @DefaultValue List<String> dnsServers) {

    public OwnershipSettings {
        managedDomain = managedDomain == null || managedDomain.isBlank() ? null : domain(managedDomain);
    }

    private static String domain(String typed) {
        String name = CharMatcher.anyOf("*.").trimFrom(typed.strip());
        if (!InternetDomainName.isValid(name) || !CharMatcher.ascii().matchesAllOf(name)) {
            throw ErrorCode.INVALID_ARGUMENT.exception(
                    "sepia.ownership.managed-domain must be a domain name in ASCII, such as apps.example.test.");
        }
        return InternetDomainName.from(name).toString();
    }
}
