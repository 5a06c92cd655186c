package cryptobench.system;

/** Exempts a class from the API 21 check. It must never be loaded on a phone. */
@interface JvmOnly {}
