package org.conscrypt;

/** It has no algorithm, unlike the phone's class of this name. */
public final class OpenSSLProvider extends java.security.Provider {
    public OpenSSLProvider() {
        super("Empty", 1, "");
    }
}
