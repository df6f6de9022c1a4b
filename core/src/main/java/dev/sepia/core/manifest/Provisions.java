package dev.sepia.core.manifest;

import static java.util.Objects.requireNonNull;

import dev.sepia.core.capsule.Capsule;
import dev.sepia.core.declaration.PublicUrl;
import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.installation.Issuer;
import dev.sepia.core.installconfig.AdoptedManifest;
import dev.sepia.core.json.Json;
import dev.sepia.core.oauth.CapsuleClients;
import dev.sepia.core.oauth.ClientId;
import dev.sepia.core.oauth.RedirectUris;
import dev.sepia.core.ownership.ManagedHostnames;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** Meets the requirements of a manifest that are delivered as variables. */
@Component
class Provisions {
    private final ManagedHostnames hostnames;
    private final GeneratedSecrets secrets;
    private final Issuer issuer;
    private final CapsuleClients clients;

    Provisions(ManagedHostnames hostnames, GeneratedSecrets secrets, Issuer issuer, CapsuleClients clients) {
        this.hostnames = hostnames;
        this.secrets = secrets;
        this.issuer = issuer;
        this.clients = clients;
    }

    record Provided(Map<String, JsonNode> variables, AdoptedManifest.@Nullable SignIn signIn) {}

    /** The caller holds the Capsule's lock. */
    Provided provide(InputValues inputs) {
        ModuleManifest manifest = inputs.fit().manifest();
        var variables = new TreeMap<String, JsonNode>();
        for (var secret : manifest.requires(Requirement.GeneratedSecret.class)) {
            String variable = requireNonNull(secret.variables().get("value"));
            deliver(secret, Map.of("value", secrets.valueFor(inputs.capsule(), variable, secret)), variables);
        }
        AdoptedManifest.SignIn signIn = null;
        for (var endpoint : manifest.requires(Requirement.Endpoint.class)) {
            Optional<URI> origin = originOf(endpoint, inputs);
            origin.ifPresent(found -> deliver(endpoint, endpointSlots(endpoint, inputs, found), variables));
            for (var oidc : manifest.requires(Requirement.Oidc.class)) {
                signIn = new AdoptedManifest.SignIn(
                        origin.orElseThrow(() -> noAddress(endpoint)) + oidc.callbackPath(), oidc.scopes());
                deliver(oidc, oidcSlots(inputs.capsule(), signIn), variables);
            }
        }
        return new Provided(variables, signIn);
    }

    /** The installer's address, or else a managed hostname, or else the module's default. */
    private Optional<URI> originOf(Requirement.Endpoint endpoint, InputValues inputs) {
        if (isManaged(endpoint, inputs)) {
            return Optional.of(URI.create("https://" + hostnames.reserve(inputs.capsule(), inputs.serviceName())));
        }
        String variable = endpoint.variables().get("url");
        if (variable == null) {
            return Optional.empty();
        }
        Optional<String> url = inputs.text(variable);
        if (url.isEmpty() && inputs.variable(variable).required()) {
            throw noAddress(endpoint);
        }
        return url.map(text -> PublicUrl.parse("The variable " + variable, Json.MAPPER.stringNode(text)))
                .map(parsed ->
                        URI.create((parsed.getScheme() + "://" + parsed.getAuthority()).toLowerCase(Locale.ROOT)));
    }

    private boolean isManaged(Requirement.Endpoint endpoint, InputValues inputs) {
        return hostnames.baseDomain().isPresent()
                && endpoint.variables().values().stream().noneMatch(inputs::isChosen);
    }

    private Map<String, String> endpointSlots(Requirement.Endpoint endpoint, InputValues inputs, URI origin) {
        String host = origin.getHost();
        return isManaged(endpoint, inputs)
                ? Map.of(
                        "url", origin.toString(),
                        "subdomain", host.substring(0, host.indexOf('.')),
                        "routePattern", host + "/*")
                : Map.of("routePattern", host + "/*");
    }

    private Map<String, String> oidcSlots(Capsule capsule, AdoptedManifest.SignIn signIn) {
        return Map.of(
                "issuerUrl", issuer.require(),
                "accountsUrl", issuer.require(),
                "clientId", ClientId.of(capsule.id()).value(),
                "redirectUri",
                        RedirectUris.checked(List.of(signIn.redirectUri())).getFirst(),
                "ownerSubject",
                        clients.subject(capsule.id(), capsule.createdBy()).value());
    }

    private static void deliver(
            Requirement.Delivered requirement, Map<String, String> slots, Map<String, JsonNode> into) {
        requirement.variables().forEach((slot, variable) -> {
            if (slots.containsKey(slot)) {
                into.put(variable, Json.MAPPER.stringNode(slots.get(slot)));
            }
        });
    }

    private static SepiaException noAddress(Requirement.Endpoint endpoint) {
        String variable = endpoint.variables().get("url");
        return ErrorCode.INVALID_ARGUMENT.exception(
                "endpoint_unknown",
                "The app needs to know its public URL. "
                        + (variable == null
                                ? "Have an operator set a managed domain, and leave the hostname to Sepia."
                                : "Give it as the variable " + variable
                                        + ", or have an operator set a managed domain."));
    }
}
