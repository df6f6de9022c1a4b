package dev.sepia.core.manifest;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.sepia.core.binding.Delivery;
import dev.sepia.core.blueprint.InterfaceBlueprint;
import dev.sepia.core.declaration.Declaration;
import dev.sepia.core.declaration.Declarations;
import dev.sepia.core.declaration.InterfaceSpec;
import dev.sepia.core.declaration.Profile;
import dev.sepia.core.error.SepiaException;
import dev.sepia.core.installconfig.SourceBuild;
import dev.sepia.core.json.Json;
import dev.sepia.core.manifest.Manifest.ApiVersion;
import dev.sepia.core.oauth.Scopes;
import dev.sepia.core.output.OutputType;
import dev.sepia.core.secret.SecretScanner;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The rules of a manifest that a schema cannot state, or cannot explain. */
final class ManifestRules {
    private static final int MAXIMUM_SECRETS = 8;

    private final Manifest manifest;
    private final Declarations declarations;

    ManifestRules(Manifest manifest, Declarations declarations) {
        this.manifest = manifest;
        this.declarations = declarations;
    }

    List<Problem> check() {
        Place install = Place.root().at("install");
        String defaultModule = manifest.install().defaultModule();
        if (defaultModule != null) {
            requireVersion(install.at("defaultModule"), ApiVersion.V2_1);
            if (!manifest.install().modules().containsKey(defaultModule)) {
                install.at("defaultModule").refuse("must be one of the keys of modules.");
            }
        }
        manifest.install().modules().forEach((path, module) -> {
            Place place = install.at("modules").at(path);
            checkInputs(place.at("inputs"), module.inputs());
            checkFeatures(place.at("features"), module);
            checkRequirements(place.at("requires"), module);
            checkInterfaces(place.at("interfaces"), module.interfaces());
            if (module.sourceBuild() != null) {
                checkBuild(place.at("sourceBuild"), module.sourceBuild());
            }
        });
        return install.problems();
    }

    private static void checkInputs(Place list, List<InstallInput> inputs) {
        list.requireDistinct(inputs, "name", InstallInput::name);
        list.requireDistinct(inputs, "role", InstallInput::role);
        list.each(inputs, (place, input) -> {
            if (input.secret() && input.kind() != InstallInput.Kind.USER) {
                place.at("secret").refuse("may be true only where source.kind is user.");
            }
            if (Objects.equals(input.required(), true) && input.kind() == InstallInput.Kind.MODULE_DEFAULT) {
                place.at("required").refuse("cannot be true where source.kind is module_default.");
            }
            requireNoSecret(place, input);
        });
    }

    private static void checkFeatures(Place list, ModuleManifest module) {
        list.requireDistinct(module.features(), "id", ModuleManifest.Feature::id);
        Set<String> taken = new HashSet<>();
        list.each(module.features(), (place, feature) -> {
            requireNoSecret(place, feature);
            place.at("inputs").each(feature.inputs(), (entry, name) -> {
                if (module.input(name)
                        .filter(input -> input.kind() == InstallInput.Kind.USER)
                        .isEmpty()) {
                    entry.refuse("must name one of the inputs whose source.kind is user.");
                } else if (!taken.add(name)) {
                    entry.refuse("belongs to an earlier feature already.");
                }
            });
        });
    }

    private void checkRequirements(Place list, ModuleManifest module) {
        List<Requirement> requires = module.requires();
        list.requireDistinct(
                requires,
                "kind",
                one -> one instanceof Requirement.Endpoint || one instanceof Requirement.Oidc ? one.getClass() : null);
        list.requireDistinct(requires, "key", one -> one instanceof Requirement.Consume consume ? consume.key() : null);
        if (module.requires(Requirement.GeneratedSecret.class).size() > MAXIMUM_SECRETS) {
            list.refuse("asks for more than " + MAXIMUM_SECRETS + " generated secrets.");
        }
        Set<String> targets = new HashSet<>();
        list.each(requires, (place, requirement) -> {
            if (requirement instanceof Requirement.Delivered delivered) {
                checkTargets(place.at("deliver"), delivered, targets);
            }
            switch (requirement) {
                case Requirement.Endpoint endpoint -> {
                    if (endpoint.variables().keySet().equals(Set.of("routePattern"))) {
                        place.at("deliver").refuse("must name a variable for url or subdomain.");
                    }
                }
                case Requirement.Oidc oidc -> {
                    if (!oidc.scopes().contains(Scopes.OPENID) || !Scopes.OF_APPS.containsAll(oidc.scopes())) {
                        place.at("scopes")
                                .refuse("must include openid, and only " + String.join(", ", Scopes.OF_APPS) + ".");
                    }
                    if (module.requires(Requirement.Endpoint.class).isEmpty()) {
                        place.refuse(
                                "needs an http.endpoint beside it, which is where people return after signing in.");
                    }
                }
                case Requirement.Consume consume -> {
                    requireVersion(place, ApiVersion.V2_2);
                    checkDelivery(place, consume.delivery(), consume.wanted().type());
                    checkVersion(
                            place.at("interface"),
                            consume.wanted().type(),
                            consume.wanted().version());
                    if (module.requires(Requirement.Oidc.class).isEmpty()) {
                        place.refuse(
                                "needs an identity.oidc beside it: the binding is for whoever signs in to the app.");
                    }
                }
                case Requirement.GeneratedSecret _ -> {}
            }
        });
    }

    private static void checkTargets(Place deliver, Requirement.Delivered requirement, Set<String> taken) {
        if (requirement.deliver().bindings() != null) {
            deliver.at("bindings")
                    .refuse("is not supported, as Sepia does not host an app's code. Deliver to variables.");
        }
        requirement.variables().forEach((slot, variable) -> {
            if (!taken.add(variable)) {
                deliver.at("variables").at(slot).refuse("names a variable that receives another value already.");
            }
        });
    }

    private void checkInterfaces(Place list, List<OfferedInterface> interfaces) {
        if (!interfaces.isEmpty()) {
            requireVersion(list, ApiVersion.V2);
        }
        list.requireDistinct(interfaces, "key", OfferedInterface::key);
        list.requireDistinct(interfaces, "name", OfferedInterface::name);
        Map<String, OutputType> types = new HashMap<>();
        list.each(interfaces, (place, offered) -> {
            checkDeclaration(place, offered.blueprint());
            offered.outputs().forEach((input, output) -> {
                if (types.computeIfAbsent(output.outputName(), _ -> output.outputType()) != output.outputType()) {
                    place.at("spec")
                            .at("inputs")
                            .at(input)
                            .at("outputType")
                            .refuse("differs from the type that an earlier input gives the same Output.");
                }
            });
            place.at("bindingRequests").each(offered.bindingRequests(), (request, binding) -> {
                InterfaceSpec spec = offered.blueprint().spec();
                if (checkDelivery(request, binding.delivery(), spec.type())
                        && binding.delivery().lacksAnAudience(spec)) {
                    place.at("spec")
                            .at("access")
                            .at("resourceUriInput")
                            .refuse("is required for the delivery oauth2: it names the audience of the tokens.");
                }
            });
        });
    }

    private void checkDeclaration(Place place, InterfaceBlueprint blueprint) {
        InterfaceSpec spec = blueprint.spec();
        checkVersion(place.at("spec"), spec.type(), spec.version());
        try {
            declarations.check("", new Declaration(blueprint.name(), null, spec));
        } catch (SepiaException refusal) {
            // Such a message starts with the name of its field.
            String[] fieldAndRule = refusal.getMessage().split(" ", 2);
            boolean named = fieldAndRule[0].startsWith("spec");
            place.problems()
                    .add(
                            named
                                    ? new Problem(place.path() + "." + fieldAndRule[0], fieldAndRule[1])
                                    : new Problem(place.path(), "is refused. " + refusal.getMessage()));
        }
    }

    private static void checkVersion(Place owner, String type, String version) {
        Profile.ofType(type)
                .filter(profile -> !profile.versions().contains(version))
                .ifPresent(profile -> owner.at("version")
                        .refuse("must be %s for the type %s."
                                .formatted(String.join(" or ", profile.versions()), type)));
    }

    /** Returns whether it passed. */
    @CanIgnoreReturnValue
    private static boolean checkDelivery(Place owner, Delivery delivery, String type) {
        Place place = owner.at("delivery").at("type");
        if (!Set.of(Delivery.NONE, Delivery.OAUTH2).contains(delivery.type())) {
            place.refuse("must be none or oauth2: Sepia supports no other delivery.");
            return false;
        }
        if (!delivery.suits(type)) {
            place.refuse("must be none for " + type + ", which a browser opens without a token.");
            return false;
        }
        return true;
    }

    private void checkBuild(Place place, SourceBuild build) {
        requireVersion(place, ApiVersion.V2_3);
        place.at("commands").each(build.commands(), ManifestRules::requireNoSecret);
        place.at("outputs").each(build.outputs(), (entry, path) -> {
            if (path.equals(".")) {
                entry.refuse("must name a file or folder that the build writes, not the whole repository.");
            }
        });
    }

    private void requireVersion(Place place, ApiVersion first) {
        if (manifest.apiVersion().compareTo(first) < 0) {
            place.refuse("needs the apiVersion " + first.wireName() + " or later.");
        }
    }

    private static void requireNoSecret(Place place, Object part) {
        SecretScanner.scan(place.path(), Json.MAPPER.valueToTree(part), Declarations.NO_KNOWN_SECRETS)
                .ifPresent(found -> place.problems()
                        .add(new Problem(
                                found.path(), "holds " + found.kind() + ". A manifest is public: remove it.")));
    }
}
