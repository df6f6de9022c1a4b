package dev.sepia.core.account;

import dev.sepia.core.access.Bootstrap;
import dev.sepia.core.installation.Issuer;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** The way in to a new installation, for a program and for a person. No route leads here. */
@Service
public class FirstOwner {
    private final Bootstrap bootstrap;
    private final OneTimeLinks links;
    private final Issuer issuer;

    FirstOwner(Bootstrap bootstrap, OneTimeLinks links, Issuer issuer) {
        this.bootstrap = bootstrap;
        this.links = links;
        this.issuer = issuer;
    }

    /** A token, and the link that sets how its Principal signs in. Without a public URL the link is only a path. */
    public record Keys(Bootstrap.Login login, String setupLink) {
        @Override
        public String toString() {
            return login.toString();
        }
    }

    @Transactional
    public Keys of(String workspaceHandle) {
        Bootstrap.Login login = bootstrap.operatorOwning(workspaceHandle);
        String path = links.forOperator(login.principal(), Link.Purpose.SETUP).path();
        return new Keys(login, issuer.url().orElse("") + path);
    }
}
