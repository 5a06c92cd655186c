package keystore;

import android.hardware.security.keymint.KeyParameter;
import android.hardware.security.keymint.KeyParameterValue;
import android.hardware.security.keymint.Tag;
import android.os.ServiceSpecificException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** A list of KeyMint's parameters, in a form that can be saved. */
final class Terms implements Serializable {
    private static final class Term implements Serializable {
        int tag;
        int kind;
        Object value;
    }

    private final List<Term> terms = new ArrayList<>();

    Terms(KeyParameter[] parameters) {
        for (KeyParameter parameter : parameters) {
            try {
                java.lang.reflect.Field value = KeyParameterValue.class.getDeclaredField("_value");
                value.setAccessible(true);
                add(parameter.tag, parameter.value.getTag(), value.get(parameter.value));
            } catch (ReflectiveOperationException changed) {
                throw new AssertionError(changed);
            }
        }
    }

    static void require(boolean holds, int errorCode) {
        if (!holds) {
            throw new ServiceSpecificException(errorCode);
        }
    }

    void add(int tag, int kind, Object value) {
        Term term = new Term();
        term.tag = tag;
        term.kind = kind;
        term.value = value;
        terms.add(term);
    }

    List<Object> all(int tag) {
        List<Object> values = new ArrayList<>();
        for (Term term : terms) {
            if (term.tag == tag) {
                values.add(term.value);
            }
        }
        return values;
    }

    boolean has(int tag) {
        return !all(tag).isEmpty();
    }

    int number(int tag, int errorCode) {
        require(all(tag).size() == 1, errorCode);
        return (Integer) all(tag).get(0);
    }

    /** Those that a key's characteristics repeat. */
    List<KeyParameter> characteristics() {
        List<KeyParameter> parameters = new ArrayList<>();
        for (Term term : terms) {
            if (term.value instanceof byte[] || term.tag == Tag.CERTIFICATE_NOT_BEFORE || term.tag == Tag.CERTIFICATE_NOT_AFTER) {
                continue;
            }
            try {
                java.lang.reflect.Constructor<KeyParameterValue> union =
                        KeyParameterValue.class.getDeclaredConstructor(int.class, Object.class);
                union.setAccessible(true);
                KeyParameter parameter = new KeyParameter();
                parameter.tag = term.tag;
                parameter.value = union.newInstance(term.kind, term.value);
                parameters.add(parameter);
            } catch (ReflectiveOperationException changed) {
                throw new AssertionError(changed);
            }
        }
        return parameters;
    }
}
