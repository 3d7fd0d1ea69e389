#!/usr/bin/env bash
# The library's and the examples' descriptors fit the schema, and the schema refuses a misspelling.
root=$(realpath "$(dirname "$0")/../..")
source "$(dirname "$0")/../applications/lib/common.sh"

command -v xmllint >/dev/null || skip "xmllint is not installed"
mapfile -d '' descriptors < <(find "$root/descriptors" "$root/examples" "$applications/peppher" -name '*.xml' -print0)
# The namespace is optional to Tutti, but not to a validator.
for i in "${!descriptors[@]}"; do
    sed 's|<component>|<component xmlns="http://www.peppher.eu/ComponentMetaData0.1">|' "${descriptors[i]}" \
        >"$i-$(basename "${descriptors[i]}")"
done
run xmllint --noout --nonet --schema "$root/descriptors/component.xsd" ./*.xml
printed "gemm.xml validates"

sed 's/numElements/numElement/' "$root/descriptors/gemm.xml" >misspelt.xml
exits_with 3 xmllint --noout --nonet --schema "$root/descriptors/component.xsd" misspelt.xml
printed "'numElement' is not allowed"
