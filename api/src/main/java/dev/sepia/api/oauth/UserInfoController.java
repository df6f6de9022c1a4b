package dev.sepia.api.oauth;

import dev.sepia.core.oauth.GrantTokens;
import dev.sepia.core.oauth.PersonClaims;
import dev.sepia.core.oauth.Scopes;
import dev.sepia.core.token.InterfaceTokens;
import java.util.Map;
import java.util.Optional;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestMethod;
import org.springframework.web.bind.annotation.RestController;

/** Says whom a token stands for now. For an Interface token it is the check that a Capsule without a secret can make. */
@RestController
class UserInfoController {
    static final String PATH = "/oauth/userinfo";

    private final GrantTokens grantTokens;
    private final PersonClaims people;
    private final InterfaceTokens interfaceTokens;

    UserInfoController(GrantTokens grantTokens, PersonClaims people, InterfaceTokens interfaceTokens) {
        this.grantTokens = grantTokens;
        this.people = people;
        this.interfaceTokens = interfaceTokens;
    }

    @RequestMapping(
            path = PATH,
            method = {RequestMethod.GET, RequestMethod.POST})
    ResponseEntity<Map<String, Object>> userInfo(
            @RequestHeader(name = HttpHeaders.AUTHORIZATION, defaultValue = "") String header) {
        String token = header.replaceFirst("(?i)^Bearer +", "");
        Optional<Map<String, Object>> claims = token.contains(".")
                ? interfaceTokens.validate(token).map(valid -> valid.token().claims())
                : grantTokens
                        .find(token, GrantTokens.Kind.ACCESS)
                        .filter(found -> found.token().scopes().contains(Scopes.OPENID))
                        .map(found -> people.of(found.grant(), found.token().scopes()));
        return claims.map(ResponseEntity::ok)
                .orElseGet(() -> ResponseEntity.status(HttpStatus.UNAUTHORIZED)
                        .header(HttpHeaders.WWW_AUTHENTICATE, "Bearer error=\"invalid_token\"")
                        .body(Map.of("error", "invalid_token")));
    }
}
